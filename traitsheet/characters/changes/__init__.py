"""Every change to a hero: `registry` lists them, and `pipeline.apply_change` carries one out."""
