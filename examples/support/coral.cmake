set(adapters meshes)
