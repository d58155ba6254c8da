"""The owner's pages: home, builder, sheet, play screen, level-up and growth."""
