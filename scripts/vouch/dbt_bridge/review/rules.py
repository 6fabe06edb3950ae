"""The arguments of each model's rules, which the manifest has only as a sentence."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dbt.clients.jinja import MacroGenerator, get_rendered
from dbt.context.context_config import ContextConfig
from dbt.context.providers import generate_parser_model_context
from dbt_common.exceptions import DbtBaseException

from vouch.dbt_bridge.patches import CALL, replacing


def rule_arguments(manifest: Any, config: Any) -> dict[str, dict[str, dict[str, Any]]]:
    """By the model's id and the rule's name. Call it in the session that parsed the manifest."""
    return {
        id: _noted(node, manifest, config)
        for id, node in manifest.nodes.items()
        if node.resource_type == "model" and "vouch_rules" in (node.config.meta or {})
    }


def _noted(model: Any, manifest: Any, config: Any) -> dict[str, dict[str, Any]]:
    """Renders the model as the parser does, and watches the calls that give a rule."""
    rules = {}

    def call(
        real: Callable[..., Any], jinja: Any, context: Any, macro: Any, /, *given: Any, **named: Any
    ) -> Any:
        answer = real(jinja, context, macro, *given, **named)
        is_rule = isinstance(answer, dict) and answer.get("is_rule")
        if is_rule and isinstance(macro, MacroGenerator) and macro.macro.name == answer["kind"]:
            compiled: Any = macro.get_macro()
            arguments = dict(zip(compiled.arguments, given, strict=False)) | named
            # Jinja hands a loop's or a block's variables to every call in it.
            rules[answer["name"]] = {
                name: value
                if isinstance(value, list) or not hasattr(value, "render")
                else str(value)
                for name, value in arguments.items()
                if not name.startswith("_")
            }
        return answer

    own_config = ContextConfig(config, model.fqn, model.resource_type, model.package_name)
    context = generate_parser_model_context(model, config, manifest, own_config)
    # The parser's own give the model itself, whatever they are asked for.
    context["ref"] = context["source"] = partial(_relation, context["api"]["Relation"])
    try:
        with replacing(CALL, call):
            get_rendered(model.raw_code, context, model, capture_macros=True)
    except DbtBaseException:
        return {}
    return rules


def _relation(kind: Any, *names: str, **version: object) -> Any:
    name = ".".join([*names, *(f"v{number}" for number in version.values())])
    return kind.create(identifier=name, quote_policy={"identifier": False})
