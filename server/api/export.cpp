#include "api/export.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/cost.h"
#include "api/entries.h"
#include "api/markdown_export.h"
#include "api/sessions.h"
#include "base/text.h"
#include "history/passages.h"

namespace wi::api {
namespace {

/// Calls `take` with the opening and each entry. Those added since the session was read are left out, so
/// that the export agrees with its own figures.
void for_each_passage(const Session& session, const CostReport& cost, const auto& take) {
  const std::vector<OutlineEntry>& entries = session.records.entries;
  read_passages(*session.agent, session.log, [&](const Passage& passage) {
    if (passage.entry >= std::ssize(entries)) return;
    const auto bill = cost.by_entry.find(passage.entry);
    take(passage, passage.entry == kOpening ? nullptr : &entries[static_cast<std::size_t>(passage.entry)],
         bill == cost.by_entry.end() ? Bill{} : bill->second);
  });
}

}  // namespace

std::optional<ExportFormat> export_format_named(std::string_view name) {
  const std::string word = ascii_lowercase(name);
  if (word == "markdown" || word == "md") return ExportFormat::Markdown;
  return word == "json" ? std::optional(ExportFormat::Json) : std::nullopt;
}

ExportFormat export_format_in(const Parameters& parameters) {
  const std::string name = parameters.text("format").value_or("markdown");
  if (const std::optional<ExportFormat> format = export_format_named(name)) return *format;
  throw bad_parameter("format", "markdown or json", name);
}

std::string export_file_name(const Session& session, ExportFormat format) {
  constexpr std::size_t kLongest = 100;
  std::string name = session.id.substr(0, kLongest);
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  };
  std::ranges::replace_if(name, std::not_fn(is_plain), '-');
  return fmt::format("{}-{}.{}", session.agent->name(), name, format == ExportFormat::Json ? "json" : "md");
}

void write_export(const SessionFamily& family, const Settings& settings, ExportFormat format,
                  const std::function<void(std::string_view)>& write) {
  const Session& session = family.session;
  require_readable(session);
  const FamilyCost cost(family, pricer_for(settings));
  if (format == ExportFormat::Markdown) {
    write(markdown_heading(session, cost));
    for_each_passage(session, cost.session,
                     [&](const Passage& passage, const OutlineEntry* entry, const Bill& bill) {
                       write(markdown_passage(passage, entry, bill));
                     });
    return;
  }

  write(fmt::format(R"({{"session":{},"usage":{},"context":{},"cost":{},"start":)",
                    session_json(session).text(), usage_json(family).text(), context_json(session).text(),
                    cost_json(family, cost, Page::everything().limit).text()));
  for_each_passage(session, cost.session,
                   [&](const Passage& passage, const OutlineEntry* entry, const Bill& bill) {
                     if (passage.entry > 0) write(",");
                     write(passage_json(passage, session, entry, bill).text());
                     if (entry == nullptr) write(R"(,"entries":[)");
                   });
  write("]}\n");
}

}  // namespace wi::api
