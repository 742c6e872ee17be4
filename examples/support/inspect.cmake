set(adapters drawings images meshes)
