"""LoRA training and sampling of vision-language models, driven by a Tandem worker."""
