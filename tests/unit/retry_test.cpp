// An index reads a log again if it was rewritten during the read, but it must not do so forever.
#include <doctest/doctest.h>

#include <functional>
#include <utility>

#include "agents/dsh/agent.h"
#include "support.h"

namespace wi::test {
namespace {

/// Wraps a decoder, and calls `interrupt` when the first line has been read from the file.
class InterruptedDecoder final : public Decoder {
 public:
  InterruptedDecoder(std::unique_ptr<Decoder> real, std::function<void()> interrupt)
      : real_(std::move(real)), interrupt_(std::move(interrupt)) {}

  void decode(std::string_view line, const LogPosition& position, std::vector<Event>& events) override {
    if (interrupt_) std::exchange(interrupt_, nullptr)();
    real_->decode(line, position, events);
  }
  std::string save() const override { return real_->save(); }

 private:
  std::unique_ptr<Decoder> real_;
  std::function<void()> interrupt_;
};

/// Wraps an agent, and calls `interrupt` in the middle of each read of a log.
class InterruptedAgent final : public Agent {
 public:
  InterruptedAgent(std::shared_ptr<const Agent> real, std::function<void()> interrupt)
      : Agent(real->name(), real->traits(), real->home(), real->log_folder()),
        real_(std::move(real)),
        interrupt_(std::move(interrupt)) {}

  std::vector<FileEdit> edits_of_call(const event::ToolCalled& /*called*/,
                                      const event::ToolReturned& /*returned*/,
                                      std::string_view /*result_line*/) const override {
    return {};
  }
  std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved,
                                   ReadDepth depth) const override {
    return std::make_unique<InterruptedDecoder>(real_->decoder(log, saved, depth), interrupt_);
  }
  LogSearch find_logs() const override { return real_->find_logs(); }
  std::vector<Path> credential_files() const override { return real_->credential_files(); }
  std::unique_ptr<const StorageLayout> storage_layout() const override { return real_->storage_layout(); }

 private:
  std::shared_ptr<const Agent> real_;
  std::function<void()> interrupt_;
};

/// A DSH home with one log. Version N of the log has N turns, each with the prompt "needle N" and N output
/// tokens.
class RewrittenLog {
 public:
  /// This is far above the indexes' bound, but finite, so that a loop with no bound fails a test and does not
  /// hang it.
  static constexpr int kEveryRead = 200;

  /// Finds the log before any rewrite is set up, so that only the index under test meets them.
  RewrittenLog() {
    write_next_version();
    REQUIRE_FALSE(history_.is_empty());
    logs_ = history_.all_sessions().sessions();
  }

  void rewrite_during_reads(int count) { rewrites_left_ = count; }
  int version() const { return version_; }

  Session indexed() { return history_.session("s1", ReadOptions::everything()); }

  std::vector<std::string> search() {
    std::vector<std::string> prompts;
    history_.all_sessions().text().find(
        logs_, SearchQuery("needle"), [&] { prompts.clear(); },
        [&](const TextIndex::Entry& entry) { prompts.emplace_back(entry.prompt); });
    return prompts;
  }

 private:
  void write_next_version() {
    ++version_;
    DshLog log;
    for (int turn = 0; turn < version_; ++turn) {
      log.start_turn();
      log.prompt("needle " + std::to_string(version_));
      log.reply("reply", usage(100, version_));
      log.end_turn();
    }
    write_file(file_, log.text());
  }

  std::shared_ptr<const Agent> create_agent() {
    return std::make_shared<InterruptedAgent>(dsh::create_agent({.home = folder_.path() / "dsh"}), [this] {
      if (rewrites_left_ == 0) return;
      --rewrites_left_;
      write_next_version();
    });
  }

  TemporaryFolder folder_;
  Path file_ = folder_.path() / "dsh/sessions/--p--/s1/session.jsonl";
  int version_ = 0;
  int rewrites_left_ = 0;
  std::vector<IndexedLog> logs_;
  History history_{{create_agent()}, folder_.path() / "state"};
};

void check_is_version(const Session& session, int version) {
  CHECK(session.summary.entry_count == version);
  CHECK(session.summary.tokens.uncached_input == 100 * version);
  CHECK(session.summary.tokens.output == version * version);
  CHECK(std::ssize(session.records.entries) == version);
  for (const OutlineEntry& entry : session.records.entries)
    CHECK(entry.summary == "needle " + std::to_string(version));
}

/// Returns the code of the Error that `request` throws, or "no error".
std::string error_code_of(const std::function<void()>& request) {
  try {
    request();
  } catch (const Error& error) {
    CHECK(error.kind() == ErrorKind::Conflict);
    return error.code();
  }
  return "no error";
}

}  // namespace

TEST_CASE("the session index gives up on a log that is rewritten during every read, and works afterwards") {
  RewrittenLog log;
  log.rewrite_during_reads(RewrittenLog::kEveryRead);
  CHECK(error_code_of([&] { log.indexed(); }) == "log-changed");
  CHECK(log.version() == 1 + 20);  // Each of the 20 attempts caused one rewrite.

  log.rewrite_during_reads(0);
  check_is_version(log.indexed(), 21);
}

TEST_CASE("the session index gives the last figures of a log that is rewritten during the first reads") {
  RewrittenLog log;
  log.rewrite_during_reads(3);
  check_is_version(log.indexed(), 4);
}

TEST_CASE("the text index gives up on a log that is rewritten during every read, and works afterwards") {
  RewrittenLog log;
  log.rewrite_during_reads(RewrittenLog::kEveryRead);
  CHECK(error_code_of([&] { log.search(); }) == "log-changed");
  CHECK(log.version() == 1 + 20);  // Each of the 20 attempts caused one rewrite.

  log.rewrite_during_reads(0);
  CHECK(log.search() == std::vector<std::string>(21, "needle 21"));
}

TEST_CASE("the text index gives the last text of a log that is rewritten during the first reads") {
  RewrittenLog log;
  log.rewrite_during_reads(3);
  CHECK(log.search() == std::vector<std::string>(4, "needle 4"));
}

}  // namespace wi::test
