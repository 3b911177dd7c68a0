"""Answers requests for scenes, tables, questions and exports. It knows no host."""
