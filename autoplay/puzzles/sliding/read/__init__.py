"""Frame -> reading of a sliding board: on sight from its numbers, or from a calibrated example."""
