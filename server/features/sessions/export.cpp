#include "features/sessions/export.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <vector>

#include "app/formatting.h"
#include "app/session_lookup.h"
#include "base/text/markdown.h"
#include "base/text/text.h"
#include "features/sessions/entries.h"
#include "features/sessions/overview.h"
#include "features/usage/session_cost.h"
#include "history/replay/full_entries.h"

namespace wi::sessions {
namespace {

/// Gives the time in UTC, so that an export is the same wherever it is made.
std::string time_text(Time time) {
  constexpr Time kEndOfYear9999 = 253402300799000;
  const std::chrono::sys_seconds moment(std::chrono::seconds(std::min(time, kEndOfYear9999) / 1000));
  return fmt::format("{:%Y-%m-%d %H:%M} UTC", moment);
}

std::string join_facts(const std::vector<std::string>& facts) {
  return fmt::to_string(fmt::join(facts, " · "));
}

void write_tool(MarkdownWriter& writer, const EntryPart& part) {
  const ToolUse& use = *part.use;
  writer.heading(3, fmt::format("Tool: {}", use.name.empty() ? "unknown" : use.name));
  std::vector<std::string> facts;
  if (use.is_nested) facts.emplace_back("Called by another tool");
  if (use.status != ToolStatus::Succeeded)
    facts.emplace_back(use.status == ToolStatus::Failed ? "Failed" : "No result");
  if (use.exit_code) facts.push_back(fmt::format("Exit code {}", *use.exit_code));
  if (use.milliseconds) facts.push_back(duration_text(*use.milliseconds));
  if (use.item_id) facts.push_back("≈" + counted(use.tokens, "token"));
  if (!facts.empty()) writer.note(join_facts(facts));
  if (!part.arguments.text.empty()) writer.code(part.arguments.text, "json");
  if (!part.text.text.empty()) writer.code(part.text.text, "text");
}

void write_part(MarkdownWriter& writer, const EntryPart& part) {
  const auto write_verbatim = [&](std::string_view title) {
    writer.heading(3, title);
    if (!part.text.text.empty()) writer.code(part.text.text, "text");
  };
  switch (part.kind) {
    case PartKind::Prompt: write_verbatim("Prompt"); break;
    case PartKind::Injected:
      write_verbatim(part.source.empty() ? "Injected" : "Injected: " + part.source);
      break;
    case PartKind::Answer: write_verbatim("The user's answer"); break;
    case PartKind::Subagent: write_verbatim("A subagent's " + part.source); break;
    case PartKind::Reasoning: write_verbatim("Reasoning"); break;
    case PartKind::Compaction: write_verbatim("Compaction"); break;
    case PartKind::Failure: write_verbatim("The turn failed"); break;
    case PartKind::Turn:
      writer.heading(3, fmt::format("Turn {}, begun without a prompt", part.place.turn));
      break;
    case PartKind::Tool: write_tool(writer, part); break;
    case PartKind::Reply:
      writer.heading(3, "Reply");
      writer.markdown(part.text.text);
      break;
  }
  if (part.attachments > 0) writer.note(counted(part.attachments, "attachment") + ", not exported");
}

/// Calls `visit` with what precedes the first prompt, and then with each entry. Entries that were added since
/// the session was read are left out, so that the export agrees with its own figures.
void for_each_full_entry(const Session& session, const CostReport& cost, const auto& visit) {
  read_full_entries(
      *session.agent, session.log, session.summary.undone_lines, [&](const FullEntry& full_entry) {
        const bool is_undone = is_undone_entry(full_entry.entry);
        const std::vector<OutlineEntry>& entries =
            is_undone ? session.records.undone_entries : session.records.entries;
        const std::int64_t position = is_undone ? kFirstUndoneEntry - full_entry.entry : full_entry.entry;
        if (position >= std::ssize(entries)) return;
        const auto bill = cost.by_entry.find(full_entry.entry);
        visit(full_entry, position < 0 ? nullptr : &entries[static_cast<std::size_t>(position)],
              bill == cost.by_entry.end() ? Bill{} : bill->second);
      });
}

std::string markdown_heading(const Session& session, const usage::FamilyCost& cost) {
  const SessionSummary& summary = session.summary;
  const AboutFold& about = summary.about;
  std::vector<std::string> facts{session.id};
  if (about.model) facts.push_back(*about.model);
  if (about.cwd) facts.push_back(*about.cwd);
  if (about.start && about.start->created_at) facts.push_back(time_text(*about.start->created_at));

  MarkdownWriter writer;
  writer.heading(1, title_of(session));
  writer.paragraph(join_facts(facts));
  writer.paragraph(join_facts({counted(summary.entry_count, "prompt"),
                               counted(summary.tokens.total(), "token"), bill_text(cost.total, Currency{})}));
  if (const std::string omissions = usage::omissions_text(cost); !omissions.empty()) writer.note(omissions);
  for (const Warning& warning : session.warnings) writer.note(warning.message);
  return writer.text();
}

/// `entry` is null for what precedes the first prompt. Returns "" if there are no parts.
std::string markdown_entry(const FullEntry& full_entry, const OutlineEntry* entry, const Bill& bill) {
  if (full_entry.parts.empty()) return "";
  MarkdownWriter writer;
  if (entry == nullptr) {
    writer.heading(2, "Before the first prompt");
  } else {
    writer.heading(2, fmt::format("Turn {}{}: {}", entry->turn,
                                  is_undone_entry(entry->index) ? " (undone)" : "", entry->summary));
    std::vector<std::string> facts{time_text(entry->time), counted(entry->tokens.total(), "token"),
                                   bill_text(bill, Currency{})};
    if (entry->outcome != TurnOutcome::Completed) facts.emplace_back(outcome_name(entry->outcome));
    writer.note(join_facts(facts));
  }
  for (const EntryPart& part : full_entry.parts) write_part(writer, part);
  return '\n' + writer.text();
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
  constexpr std::size_t kMaxIdBytes = 100;
  std::string name = session.id.substr(0, kMaxIdBytes);
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  };
  std::ranges::replace_if(name, std::not_fn(is_plain), '-');
  return fmt::format("{}-{}.{}", session.agent->name(), name, format == ExportFormat::Json ? "json" : "md");
}

void write_export(const SessionFamily& family, const std::shared_ptr<const PriceBook>& prices,
                  ExportFormat format, const std::function<void(std::string_view)>& write) {
  const Session& session = family.session;
  require_readable(session);
  const usage::FamilyCost cost(family, prices);
  if (format == ExportFormat::Markdown) {
    write(markdown_heading(session, cost));
    for_each_full_entry(session, cost.session,
                        [&](const FullEntry& full_entry, const OutlineEntry* entry, const Bill& bill) {
                          write(markdown_entry(full_entry, entry, bill));
                        });
    return;
  }

  write(fmt::format(R"({{"session":{},"usage":{},"context":{},"cost":{},"start":)",
                    session_json(session).text(), usage_json(family).text(), context_json(session).text(),
                    usage::cost_json(family, cost, Page::everything().limit).text()));
  std::vector<Json> undone;
  for_each_full_entry(session, cost.session,
                      [&](const FullEntry& full_entry, const OutlineEntry* entry, const Bill& bill) {
                        Json json = full_entry_json(full_entry, session, entry, bill);
                        if (is_undone_entry(full_entry.entry)) return undone.push_back(std::move(json));
                        if (full_entry.entry > 0) write(",");
                        write(json.text());
                        if (entry == nullptr) write(R"(,"entries":[)");
                      });
  write(fmt::format(R"(],"undone":{}}})", Json::array(undone).text()) + '\n');
}

}  // namespace wi::sessions
