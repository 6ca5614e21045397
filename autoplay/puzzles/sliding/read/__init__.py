"""Frame -> reading of a sliding board: on sight from its numbers or its picture, or from a calibrated example."""
