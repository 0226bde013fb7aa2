TASKS: dict[str, object] = {}
