"""Exact odds and playtests, found by running the rules engine."""
