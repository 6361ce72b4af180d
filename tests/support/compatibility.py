"""What a new OpenAPI document would break for a program written against an old one."""

_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")


def breaking_changes(old, new):
    found = []
    for path, methods in old["paths"].items():
        for method, before in methods.items():
            where, after = f"{method.upper()} {path}", new["paths"].get(path, {}).get(method)
            if not after:
                found.append(f"{where} is gone")
                continue
            if after.get("security") and not before.get("security"):
                found.append(f"{where} now needs a credential")
            found += _differences(
                _inlined(_request(before), old), _inlined(_request(after), new), where, sent=True
            )
            answers = _inlined(_answers(before), old), _inlined(_answers(after), new)
            found += _differences(*answers, f"{where} answer", sent=False)
    return found


def _request(operation):
    parts = {part["name"]: part for part in operation.get("parameters", [])}
    if body := operation.get("requestBody"):
        parts["body"] = {**body, "schema": next(iter(body["content"].values())).get("schema", {})}
    return {
        "properties": {name: part["schema"] for name, part in parts.items()},
        "required": [name for name, part in parts.items() if part.get("required")],
    }


def _answers(operation):
    schemas = {
        status: next(iter(answer.get("content", {"": {}}).values())).get("schema", {})
        for status, answer in operation["responses"].items()
        if status.startswith("2")
    }
    return {"properties": schemas}


def _inlined(schema, document):
    if isinstance(schema, list):
        return [_inlined(each, document) for each in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        return _inlined(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
    return {key: _inlined(value, document) for key, value in schema.items()}


def _differences(old, new, where, sent):
    """What was valid to send must stay valid; what comes back must keep its fields and their types."""
    olds, news = (each.get("anyOf") or each.get("oneOf") or [each] for each in (old, new))
    if len(olds) > 1 or len(news) > 1:
        for one in olds if sent else news:
            pairs = [(one, other) for other in news] if sent else [(other, one) for other in olds]
            yield from min((list(_differences(*pair, where, sent)) for pair in pairs), key=len)
        return
    for key in ("type", "const", *(("default", "pattern") if sent else ())):
        widened = key == "const" and key in old and old[key] in new.get("enum", ())  # as an enum may grow
        if old.get(key) != new.get(key) and (key in old or sent) and not widened:
            yield f"{where}: {key} was {old.get(key)}, is {new.get(key)}"
    if (
        "enum" in new
        and (sent or "enum" in old)
        and not set(old.get("enum", [old.get("const")])) <= set(new["enum"])
    ):
        yield f"{where}: lost a value"
    for key, sign in [(key, 1) for key in _LOWER_BOUNDS] + [(key, -1) for key in _UPPER_BOUNDS]:
        if sent and key in new and (key not in old or sign * new[key] > sign * old[key]):
            yield f"{where}: {key} is tighter"
    required = [set(each.get("required", [])) for each in (old, new)]
    for name in required[1] - required[0] if sent else required[0] - required[1]:
        yield f"{where}.{name} is {'now required' if sent else 'no longer sure to be there'}"
    for name, schema in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from _differences(schema, new["properties"][name], f"{where}.{name}", sent)
        else:
            yield f"{where}.{name} is gone"
    for key in ("items", "additionalProperties"):
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            yield from _differences(old[key], new[key], f"{where}[]", sent)
