"""Exports written by the command: single files and the static site."""
