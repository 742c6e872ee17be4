set(adapters drawings images cutting)
