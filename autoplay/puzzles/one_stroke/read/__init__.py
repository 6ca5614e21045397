"""Frame -> reading of a figure: on sight, or from calibrated colours."""
