set(adapters drawings cutting)
