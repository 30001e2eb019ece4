#include "features/share/export.h"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>
#include <vector>

#include "app/formatting.h"
#include "app/session_lookup.h"
#include "base/text/markdown.h"
#include "base/text/text.h"
#include "features/sessions/entries.h"
#include "features/sessions/overview.h"
#include "features/share/html_export.h"
#include "features/share/transcript.h"
#include "features/usage/session_cost.h"
#include "history/replay/full_entries.h"

namespace wi::share {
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

/// `notes` say how the export differs from the log.
std::string markdown_heading(const Session& session, const usage::FamilyCost& cost,
                             const std::vector<std::string>& notes) {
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
  for (const std::string& note : notes) writer.note(note);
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
    if (entry->outcome != TurnOutcome::Completed) facts.emplace_back(sessions::outcome_name(entry->outcome));
    writer.note(join_facts(facts));
  }
  for (const EntryPart& part : full_entry.parts) write_part(writer, part);
  return '\n' + writer.text();
}

using EntryVisitor = std::function<void(const FullEntry&)>;
/// Calls the visitor with what precedes the first prompt, and then with each entry.
using EntrySource = std::function<void(const EntryVisitor&)>;

void write_markdown_export(const SessionFamily& family, const usage::FamilyCost& cost,
                           const EntrySource& entries, const std::vector<std::string>& notes,
                           const ExportSink& write) {
  write(markdown_heading(family.session, cost, notes));
  entries([&](const FullEntry& full) {
    write(markdown_entry(full, outline_entry_in(family.session.records, full.entry),
                         bill_of_entry(cost.session, full.entry)));
  });
}

void write_json_export(const SessionFamily& family, const usage::FamilyCost& cost, const EntrySource& entries,
                       const ExportSink& write) {
  const Session& session = family.session;
  write(fmt::format(R"({{"session":{},"usage":{},"context":{},"cost":{},"start":)",
                    sessions::exported_session_json(session).text(), sessions::usage_json(family).text(),
                    sessions::context_json(session).text(),
                    usage::cost_json(family, cost, Page::everything().limit).text()));
  std::vector<Json> undone;
  bool has_entries = false;
  entries([&](const FullEntry& full) {
    const OutlineEntry* const entry = outline_entry_in(session.records, full.entry);
    Json json = sessions::full_entry_json(full, session, entry, bill_of_entry(cost.session, full.entry));
    if (is_undone_entry(full.entry)) return undone.push_back(std::move(json));
    if (entry != nullptr && std::exchange(has_entries, true)) write(",");
    write(json.text());
    if (entry == nullptr) write(R"(,"entries":[)");
  });
  write(fmt::format(R"(],"undone":{}}})", Json::array(undone).text()) + '\n');
}

std::vector<std::string> transcript_notes(const Transcript& transcript) {
  std::vector<std::string> notes;
  if (transcript.is_partial) {
    notes.push_back(fmt::format("This export has {}. The figures above are those of the whole session.",
                                counted(std::ssize(transcript.entries) - 1, "chosen prompt")));
  }
  if (transcript.is_redacted)
    notes.emplace_back("Secrets and home folders' names that were recognised are hidden.");
  return notes;
}

}  // namespace

Bill bill_of_entry(const CostReport& cost, std::int64_t entry) {
  const auto bill = cost.by_entry.find(entry);
  return bill == cost.by_entry.end() ? Bill{} : bill->second;
}

std::string export_file_name(const Session& session, ExportFormat format) {
  constexpr std::size_t kMaxIdBytes = 100;
  std::string name = session.id.substr(0, kMaxIdBytes);
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
  };
  std::ranges::replace_if(name, std::not_fn(is_plain), '-');
  constexpr auto kExtensions = std::to_array<std::string_view>({"md", "json", "html"});
  return fmt::format("{}-{}.{}", session.agent->name(), name,
                     kExtensions.at(static_cast<std::size_t>(format)));
}

void stream_export(const SessionFamily& family, const std::shared_ptr<const PriceBook>& prices,
                   ExportFormat format, const ExportSink& write) {
  const Session& session = family.session;
  require_readable(session);
  const usage::FamilyCost cost(family, prices);
  const auto entries = [&](const EntryVisitor& visit) {
    read_full_entries(*session.agent, session.log, session.summary.undone_lines, [&](const FullEntry& full) {
      // Entries that were added since the session was read are left out, so that the export agrees with its
      // figures.
      if (full.entry == kBeforeFirstPrompt || outline_entry_in(session.records, full.entry) != nullptr)
        visit(full);
    });
  };
  if (format == ExportFormat::Json) return write_json_export(family, cost, entries, write);
  write_markdown_export(family, cost, entries, {}, write);
}

void write_export(Service& service, SessionFamily family, const ExportOptions& options,
                  const ExportSink& write) {
  if (options.format != ExportFormat::Html && !options.is_redacted && options.entries.empty())
    return stream_export(family, service.prices(), options.format, write);

  const Transcript transcript = read_transcript(service, std::move(family), options);
  const auto prices = std::make_shared<PriceBook>(*service.prices());
  // Prices may have come from a file in the home folder, or from an address with a token in it.
  if (options.is_redacted) prices->downloaded_from.clear();
  const usage::FamilyCost cost(transcript.family, prices);
  const auto entries = [&](const EntryVisitor& visit) {
    for (const TranscriptEntry& entry : transcript.entries) visit(entry.full);
  };
  switch (options.format) {
    case ExportFormat::Html: write_html(transcript, cost.session, write); break;
    case ExportFormat::Json: write_json_export(transcript.family, cost, entries, write); break;
    case ExportFormat::Markdown:
      write_markdown_export(transcript.family, cost, entries, transcript_notes(transcript), write);
      break;
  }
}

}  // namespace wi::share
