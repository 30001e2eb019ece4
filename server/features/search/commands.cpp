#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/formatting.h"
#include "app/parameters.h"
#include "base/calendar.h"
#include "base/text/code_point.h"
#include "base/text/text.h"
#include "cli/terminal.h"
#include "features/search/feature.h"
#include "features/search/search.h"

namespace wi::search {
namespace {

/// A snippet's highlights are offsets in UTF-16 units, as the panel needs them.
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
    text += terminal.paint(Tone::Warning, take_up_to(end));
  }
  return text + take_up_to(SIZE_MAX);
}

std::string no_hits_text(const SearchResult& result, const Parameters& parameters) {
  if (result.has_unused_syntax)
    return "No hits. Quotes, slashes and colons are plain text here: see --phrase, --regex, --file and "
           "--failed.\n";
  const bool has_read_calls =
      parameters.flag("tools", false) || parameters.flag("failed", false) || !parameters.text("q");
  return has_read_calls ? "No hits.\n" : "No hits. --tools also looks in tool calls.\n";
}

std::string hit_text(const SearchHit& hit, TimeZone& zone, const Terminal& terminal) {
  const IndexedLog& log = *hit.log;
  const std::int64_t entry = hit.place ? hit.place->entry : kBeforeFirstPrompt;
  const std::string where =
      is_undone_entry(entry) ? " in an undone entry" : fmt::format(" in entry {}", entry);
  const std::string facts =
      fmt::format("{} · {} · {} · {} · {}{}", short_id(log.id), log.agent, project_name(log.project_folder),
                  fmt::format("{:%Y-%m-%d %H:%M}", zone.clock_time_of(hit.time)), kind_of(hit),
                  entry != kBeforeFirstPrompt ? where : "");
  return fmt::format(
      "{}\n{}\n  {}\n\n",
      terminal.paint(Tone::Strong, printable(excerpt(log.title.empty() ? log.id : log.title, 80))),
      terminal.paint(Tone::Faint, printable(facts)), highlighted(hit.snippet, terminal));
}

std::string run_search(Invocation& invocation) {
  // The words are joined here, so that they need no quotes around them.
  invocation.parameters.set("q", fmt::to_string(fmt::join(invocation.parameters.all("q"), " ")));
  const SearchResult result = search_sessions(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return search_json(result).text() + '\n';
  if (result.total == 0) return no_hits_text(result, invocation.parameters);

  const Terminal terminal = Terminal::of_stdout();
  TimeZone zone(invocation.parameters.text("timezone"));
  std::string text;
  for (const SearchHit& hit : result.hits) text += hit_text(hit, zone, terminal);
  text += terminal.paint(Tone::Faint, "`workspace-inspector resume ID` goes back to a session.") + '\n';
  const std::string total = counted(static_cast<std::int64_t>(result.total), "hit");
  return text + (result.hits.size() < result.total
                     ? fmt::format("{} of {}. --limit gives more.\n", result.hits.size(), total)
                     : total + '\n');
}

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Everyday,
       "search",
       "Find text in every session's title, path, id, prompts and replies",
       "--phrase \"rate limit\" --since 7d",
       {{"text", "q", "TEXT...", "Words that must all occur. No character is special"},
        {"--phrase", "phrase", nullptr, "The words must follow one another"},
        {"--regex", "regex", nullptr, "The text is a regular expression"},
        {"--file", "file", "GLOB", "Only sessions that read or wrote such a file; without text, those calls",
         Occurs::Repeatedly},
        {"--failed", "failed", nullptr, "Only tool calls that failed"},
        {"--tools", "tools", nullptr, "Also scan tool arguments and output, which reads every log"},
        kAgentOption,
        kProjectOption,
        kExactProjectOption,
        kSinceOption,
        kUntilOption,
        kTimezoneOption,
        {"--limit", "limit", "N", "The most hits to print; 50 by default"},
        {"--offset", "offset", "N", "How many to skip"}},
       run_search},
  };
}

}  // namespace wi::search
