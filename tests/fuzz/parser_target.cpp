// These targets are the parsers of what users, agents and other programs give us besides logs.
#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "agents/common/tool_arguments.h"
#include "agents/hooks/settings_file.h"
#include "agents/registry.h"
#include "base/text/merge.h"
#include "base/text/redaction.h"
#include "base/text/shell_script.h"
#include "base/text/text.h"
#include "config/config_file.h"
#include "features/breakpoints/command_pattern.h"
#include "features/mcp/paging.h"
#include "features/mcp/protocol.h"
#include "features/prices/models_dev.h"
#include "features/search/request.h"
#include "features/storage/manifest.h"
#include "session/model_names.h"
#include "targets.h"

namespace wi::fuzz {
namespace {

/// Bad input may be refused, but only with an error that was written for users.
void may_refuse(const std::function<void()>& parse) {
  try {
    parse();
  } catch (const Error& error) {
    require(!error.code().empty() && error.code() != "internal", "a refusal has a code of its own");
  }
}

/// Takes off the text up to the first `separator`, and returns it.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

}  // namespace

void parse_settings(std::string_view bytes) {
  may_refuse([&] { parse_config(bytes, "/config.json"); });
}

void parse_price_table(std::string_view bytes) {
  try {
    for (const auto& [model, price] : prices::parse_models_dev(bytes)) {
      require(price.rates.input >= 0 && price.rates.output >= 0, "no rate is negative");
      spellings_of(model);
    }
  } catch (const std::invalid_argument& error) {
    require(*error.what() != '\0', "a refusal says why");
  }
}

void parse_hook_input(std::string_view bytes) {
  const std::string text(bytes);
  may_refuse([&] {
    const HookInput hook = read_hook_input(bytes);
    targets_in_arguments(hook.tool, hook.arguments);
    todo_change_in({.name = hook.tool, .arguments = hook.arguments});
  });
  may_refuse([&] { read_status_line(bytes); });
  may_refuse([&] { read_tool_hooks(text, "workspace-inspector hook"); });
  may_refuse([&] { with_our_hooks(text, "workspace-inspector hook", {HookEvent::PreToolUse}, true); });
}

void parse_rows(std::string_view bytes) {
  may_refuse([&] {
    const std::string written = storage::history_rows_text(storage::parse_history_rows(bytes));
    require(storage::history_rows_text(storage::parse_history_rows(written)) == written,
            "rows read back the same");
  });
}

void parse_shell(std::string_view bytes) {
  static const breakpoints::CommandPattern pattern("git push --force");
  pattern.matches_text(bytes);
  for (const ShellCommand& command : commands_in_script(bytes).value_or(std::vector<ShellCommand>()))
    pattern.matches(command.words);
}

void redact_text(std::string_view bytes) {
  std::size_t end = 0;
  for (const Secret& secret : Redactor().find(bytes)) {
    require(secret.start >= end && secret.start + secret.length <= bytes.size(),
            "secrets are in order and in the text");
    end = secret.start + secret.length;
  }
}

void search_text(std::string_view bytes) {
  const std::string typed(take_until(bytes, '\n'));
  may_refuse([&] { DayFilter({{{"since", typed}, {"timezone", "UTC"}}}); });
  may_refuse([&] {
    const search::SearchTerms terms({{{"q", typed}, {"syntax", "true"}}});
    if (!terms.query.score(bytes)) return;
    const Snippet snippet = terms.query.snippet(bytes);
    for (const auto& [start, end] : snippet.highlights)
      require(start <= end && end <= utf16_length(snippet.text), "highlights are in the snippet");
  });
}

void merge_texts(std::string_view bytes) {
  const std::string_view before = take_until(bytes, '|');
  const std::string_view after = take_until(bytes, '|');
  LinePool pool;
  const TextLines from = pool.parse(before);
  const TextLines to = pool.parse(after);
  require(make_hunks(before, after).empty() == (before == after), "only equal texts have no hunks");
  const std::optional<TextLines> merged = merge_change(from, to, from);
  require(merged && merged->keys() == to.keys(), "a change fits the text that it was made from");
  merge_change(from, to, pool.parse(bytes));
}

void answer_mcp(std::string_view bytes) {
  const auto echo = [](const mcp::ToolCall& call) {
    return mcp::page_of({"Heading", *call.arguments.text("text")}, {}, call.arguments);
  };
  mcp::Protocol protocol(
      {{"echo", "", {{.name = "text", .is_required = true}, {"page"}, {"maxTokens"}}, echo}}, "");
  for (const std::string_view line : lines_of(bytes)) {
    const std::optional<std::string> reply = protocol.answer(line);
    require(!reply || (nlohmann::json::accept(*reply) && reply->find('\n') == std::string::npos),
            "a reply is one line of JSON");
  }
}

}  // namespace wi::fuzz
