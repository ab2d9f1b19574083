"""Composing with DMG."""
