#include "agents/claude/status_line.h"

#include "agents/json_lines.h"

namespace wi::claude {
namespace {

using fields::Object;
using fields::object_if_any;
using fields::optional_count;

std::optional<double> optional_number(Object& object, std::string_view key) {
  std::optional<fields::Value> value = fields::find(object, key);
  return value ? std::optional(value->get_double().value()) : std::nullopt;
}

void read_context(Object context, StatusLine& status) {
  if (std::optional<Object> usage = object_if_any(context, "current_usage")) {
    status.context_tokens = 0;
    for (const char* key : {"input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"}) {
      *status.context_tokens += optional_count(*usage, key).value_or(0);
    }
  }
  // Its own percentage is of the window that it compacts in, which can be smaller than the model's.
  status.context_percent = optional_number(context, "used_percentage");
  const std::int64_t window = optional_count(context, "context_window_size").value_or(0);
  if (status.context_percent || !status.context_tokens || window == 0) return;
  status.context_percent = 100.0 * static_cast<double>(*status.context_tokens) / static_cast<double>(window);
}

}  // namespace

StatusLine read_status_line(std::string_view input) {
  StatusLine status;
  const simdjson::padded_string padded(input);
  const std::optional<Warning> damage = JsonLineReader().read(padded, 0, [&](Object& root) {
    if (std::optional<Object> model = object_if_any(root, "model")) {
      status.model = fields::optional_text(*model, "display_name");
      if (!status.model) status.model = fields::optional_text(*model, "id");
    }
    if (std::optional<Object> cost = object_if_any(root, "cost"))
      status.dollars = optional_number(*cost, "total_cost_usd");
    if (const std::optional<Object> context = object_if_any(root, "context_window"))
      read_context(*context, status);
  });
  if (!damage) return status;
  throw Error(Fault::BadInput, "bad-input",
              "Standard input must be the JSON that Claude Code gives a status-line command.");
}

}  // namespace wi::claude
