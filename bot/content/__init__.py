"""Reads gear, tables, bestiaries and stat lines into the types of the rules engine."""
