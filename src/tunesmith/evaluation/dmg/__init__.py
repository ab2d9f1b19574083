"""The DMG paper's benchmark, on the iComposer songs."""
