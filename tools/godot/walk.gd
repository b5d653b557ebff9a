# Loads a JSON pack into Godot 3, a node for each entity, and walks each level through its trace.
#
#   godot3-server -s walk.gd --pack=game.json --traces=traces.jsonl
extends SceneTree


func _init() -> void:
	var traces := {}
	for line in read_argument("--traces=").split("\n", false):
		var record: Dictionary = parse_json(line)
		traces[record.id] = record.trace
	var pack = parse_json(read_argument("--pack="))
	var levels: Array = pack.levels if pack else []
	var won := 0
	for level in levels:
		print("%d. %s %s" % [level.position, level.game, level.name])
		if traces.get(level.id) and walk(level, traces[level.id]):
			won += 1
	print("%d of %d levels won" % [won, levels.size()])
	quit(0 if pack and won == levels.size() else 1)


# A game would make each move by its own rules here, and compare its nodes with the step's entities.
func walk(level: Dictionary, trace: Array) -> bool:
	var scene := build(level.entities)
	for index in trace.size():
		var step: Dictionary = trace[index]
		scene.free()
		scene = build(step.entities)
		var places := PoolStringArray()
		for node in scene.get_children():
			places.append("%s %s" % [node.get_meta("kind"), node.points[0]])
		var what := PoolStringArray([step.move] + step.events)
		print("  %d %s: %s" % [index + 1, what.join(" "), places.join(", ")])
	scene.free()
	return trace.size() == level.length and trace.back().won


func build(entities: Array) -> Node2D:
	var scene := Node2D.new()
	for entity in entities:
		var node := Line2D.new()
		node.set_meta("kind", entity.kind)
		for cell in entity.cells:
			node.add_point(Vector2(cell.x, cell.y))
		scene.add_child(node)
	return scene


func read_argument(prefix: String) -> String:
	var file := File.new()
	for argument in OS.get_cmdline_args():
		if argument.begins_with(prefix) and file.open(argument.trim_prefix(prefix), File.READ) == OK:
			return file.get_as_text()
	printerr("name a file that can be read with ", prefix)
	return ""
