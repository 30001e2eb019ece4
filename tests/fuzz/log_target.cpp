#include <simdjson.h>

#include <algorithm>

#include "../unit/support.h"
#include "agents/registry.h"
#include "features/checkpoints/facts.h"
#include "features/share/export.h"
#include "history/index/saved_state.h"
#include "targets.h"

namespace wi::fuzz {
namespace {

bool is_json(const std::string& text) {
  static simdjson::dom::parser parser;
  return parser.parse(text).error() == simdjson::SUCCESS;
}

SessionFamily family_from(const std::shared_ptr<const Agent>& agent, const Path& log, Replay read) {
  return {{"s1", agent, log, read.summary, read.summary.about.damage, std::move(read.records)}};
}

void check_resuming(const std::shared_ptr<const Agent>& agent, const Path& log, std::string_view bytes,
                    const Replay& whole) {
  const std::string half(bytes.substr(0, bytes.size() / 2));
  const Replay first_half = replay({*agent, log, InputFile(half, {.size = half.size()})});
  const std::optional<Bookmark> bookmark = load_bookmark(save_bookmark(first_half.bookmark));
  if (!bookmark) return;
  const Replay resumed = replay({*agent, log}, *bookmark);
  require(test::everything_about(family_from(agent, log, {resumed.summary})) ==
              test::everything_about(family_from(agent, log, {whole.summary})),
          "two halves read as the whole does");
}

}  // namespace

void read_log_of(std::string_view agent_name, std::string_view bytes) {
  static const TemporaryFolder folder;
  static const Agents agents = agents_in(folder.path());
  const std::shared_ptr<const Agent> agent = *std::ranges::find(agents, agent_name, &Agent::name);
  const bool is_compressed = bytes.starts_with("\x28\xB5\x2F\xFD");
  const Path log = folder.path() / "s1" / (is_compressed ? "session.jsonl.zstd" : "session.jsonl");
  test::write_file(log, bytes);

  replay({*agent, log}, {}, {.depth = ReadDepth::Skim});
  const Replay whole = replay({*agent, log});
  const SessionFamily family = family_from(agent, log, whole);
  require(is_json(test::everything_about(family)), "every body is JSON");
  if (whole.summary.about.unreadable_reason) return;

  check_resuming(agent, log, bytes, whole);
  require(checkpoints::SessionFacts(family, {}).task.find('\n') == std::string::npos, "a fact is one line");
  std::string exported;
  static const auto prices = std::make_shared<const PriceBook>(PriceBook::load({}, std::nullopt));
  share::stream_export(family, prices, share::ExportFormat::Json,
                       [&](std::string_view piece) { exported += piece; });
  require(is_json(exported), "the export is JSON");
  share::stream_export(family, prices, share::ExportFormat::Markdown, [](std::string_view /*piece*/) {});
}

}  // namespace wi::fuzz
