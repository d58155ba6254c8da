"""`pipeline.apply_change` carries out a change. `sheet.registry` lists them all."""
