"""The commands for making a machine and knowing its odds."""
