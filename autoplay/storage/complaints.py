"""Pydantic's commonest complaints, as messages that can be translated."""

from collections.abc import Mapping
from typing import Any

from autoplay.core.messages import Message, joined, msg, plural

_PLAIN = (
    msg("Field required"),
    msg("Extra inputs are not permitted"),
    msg("Input should be a finite number"),
    msg("Input should be a valid boolean"),
    msg("Input should be a valid boolean, unable to interpret input"),
    msg("Input should be a valid dictionary"),
    msg("Input should be a valid integer"),
    msg("Input should be a valid integer, got a number with a fractional part"),
    msg("Input should be a valid integer, unable to parse string as an integer"),
    msg("Input should be a valid list"),
    msg("Input should be a valid number"),
    msg("Input should be a valid number, unable to parse string as a number"),
    msg("Input should be a valid string"),
    msg("Input should be a valid tuple"),
)


def _with_values(said: str, context: Mapping[str, Any]) -> tuple[Message, ...]:
    bound = said.rpartition(" ")[2]  # as pydantic writes it, which is 0 for 0.0
    least, most = context.get("min_length", 0), context.get("max_length", 0)
    choices = joined(" or ", str(context.get("expected")).split(" or "))
    return (
        msg("Input should be greater than {bound}", bound=bound),
        msg("Input should be greater than or equal to {bound}", bound=bound),
        msg("Input should be less than {bound}", bound=bound),
        msg("Input should be less than or equal to {bound}", bound=bound),
        msg("Input should be {choices}", choices=choices),
        msg("Input should be a valid dictionary or instance of {name}", name=context.get("class_name")),
        msg("String should match pattern '{pattern}'", pattern=context.get("pattern")),
        plural(
            "String should have at least {count} character", "String should have at least {count} characters", least
        ),
        plural("String should have at most {count} character", "String should have at most {count} characters", most),
        msg(
            "Tuple should have at most {most} items after validation, not {count}",
            most=most,
            count=context.get("actual_length"),
        ),
    )


def worded(complaint: Mapping[str, Any]) -> str:
    """One of a ValidationError's `errors()`. It is known by its text, so a rare or reworded one stays as it is."""
    said, context = complaint["msg"], complaint.get("ctx", {})
    if complaint["type"] == "value_error" and "error" in context:
        return str(context["error"])  # a validator's own message
    return next((message for message in (*_PLAIN, *_with_values(said, context)) if message == said), said)
