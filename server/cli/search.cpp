#include "api/search.h"

#include <fmt/format.h>

#include "api/filters.h"
#include "api/wording.h"
#include "base/calendar.h"
#include "base/code_point.h"
#include "base/text.h"
#include "cli/query_commands.h"
#include "cli/terminal.h"

namespace wi::cli {
namespace {

std::string highlighted(const Snippet& snippet, const Terminal& terminal) {
  std::string_view rest = snippet.text;
  std::size_t units = 0;
  const auto take_up_to = [&](std::size_t end) {
    std::string piece;
    while (!rest.empty() && units < end) {
      const std::string_view character = take_code_point(rest).utf8;
      units += utf16_length(character);
      piece += character;
    }
    return printable(piece);
  };
  std::string text;
  for (const auto& [start, end] : snippet.highlights) {
    text += take_up_to(start);
    text += terminal.paint(Tone::Caution, take_up_to(end));
  }
  return text + take_up_to(SIZE_MAX);
}

std::string hit_text(const Hit& hit, const Terminal& terminal) {
  const Shelved& log = *hit.log;
  const bool has_entry = hit.place && hit.place->entry != kOpening;
  const std::string facts =
      fmt::format("{} · {} · {} · {} · {}{}", short_id(log.id), log.agent, api::project_name(log.cwd),
                  local_time(hit.time), api::field_name(hit.field),
                  has_entry ? fmt::format(" in entry {}", hit.place->entry) : "");
  return fmt::format(
      "{}\n{}\n  {}\n\n",
      terminal.paint(Tone::Strong, printable(excerpt(log.title.empty() ? log.id : log.title, 80))),
      terminal.paint(Tone::Faint, printable(facts)), highlighted(hit.snippet, terminal));
}

std::string search(Invocation& invocation) {
  const api::SearchResult result = api::search_sessions(invocation.service, invocation.parameters);
  if (invocation.format == Format::Json) return api::search_json(result).text() + '\n';
  if (result.total == 0) {
    return invocation.parameters.flag("tools", false) ? "No hits.\n"
                                                      : "No hits. --tools also looks in tool calls.\n";
  }

  const Terminal terminal = Terminal::of_stdout();
  std::string text;
  for (const Hit& hit : result.hits) text += hit_text(hit, terminal);
  const std::string total = api::counted(static_cast<std::int64_t>(result.total), "hit");
  return text + (result.hits.size() < result.total
                     ? fmt::format("{} of {}. --limit gives more.\n", result.hits.size(), total)
                     : total + '\n');
}

}  // namespace

QueryCommand search_command() {
  return {nullptr,
          "search",
          "Find text in every session's title, path, id, prompts and replies",
          "\"rate limit\" --since 2026-03-01",
          {{"text", "q", "TEXT", "Words that must all occur. No character is special"},
           {"--tools", "tools", nullptr, "Also scan tool arguments and output, which reads every log"},
           kAgentOption,
           kProjectOption,
           kSinceOption,
           kUntilOption,
           kTimezoneOption,
           {"--limit", "limit", "N", "The most hits to print; 50 by default"},
           {"--offset", "offset", "N", "How many to skip"}},
          search};
}

}  // namespace wi::cli
