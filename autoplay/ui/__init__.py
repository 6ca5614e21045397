"""The page: a third front, beside the command line and the API.

The server holds all that is worth keeping, so a reload or a second tab finds it. A *run* is a job on a live game, in a
*worker* process. The *desk* holds the picture or text that is being solved, fixed or calibrated. Both publish what
they show as *parts* of the shared state, which the browser polls.
"""
