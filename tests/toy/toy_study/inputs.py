def draw(task, round_number):
    return task.rng("values", round_number).integers(2, 100, size=task.params.count)
