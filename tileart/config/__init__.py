"""From a YAML file, or a mapping like one, to a `Job`."""
