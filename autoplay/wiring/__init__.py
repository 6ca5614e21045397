"""Joins the layers below into the jobs that the command line and the API share."""
