"""Shipped profiles, and the generators and scripts that train the shipped networks."""
