set(adapters drawings)
