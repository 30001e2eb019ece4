#include "history/surveyor.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <system_error>
#include <utility>

#include "base/limits.h"
#include "history/newest_first.h"

namespace wi {
namespace {

/// A shorter log is skimmed again in less time than its bookmark takes to save and load.
constexpr std::uint64_t kShortestResumed = 512 * limits::kKiB;
constexpr int kMostSkims = 5;

/// With empty cards.
std::vector<Shelved> find_all(const Agents& agents) {
  std::vector<Shelved> logs;
  for (const auto& agent : agents) {
    std::vector<FoundLog> found = agent->find_logs().logs;
    logs.reserve(logs.size() + found.size());
    for (auto& [id, path] : found) logs.push_back({{}, agent, std::move(id), std::move(path)});
  }
  for_each_in_parallel(logs.size(), [&](std::size_t index) {
    Shelved& log = logs[index];
    const std::optional<FileStatus> status = log.source->status_of_log(log.log);
    log.status = status.value_or(FileStatus{});
    if (!status) log.log.clear();
  });
  std::erase_if(logs, [](const Shelved& log) { return log.log.empty(); });
  return logs;
}

void fill_in_card(Shelved& shelved, const AboutFold& about) {
  const event::SessionStarted start = about.start.value_or(event::SessionStarted{});
  static_cast<Card&>(shelved) = {
      .agent = shelved.source->name(),
      .id = start.id.empty() ? shelved.id_by_place : start.id,
      .title = about.title.value_or(about.first_prompt.value_or("")),
      .cwd = about.cwd.value_or(""),
      .parent_id = start.parent_id.value_or(""),
      .is_subagent = start.is_subagent,
      .began_at = about.began_at.value_or(start.created_at.value_or(0)),
      .updated_at = about.updated_at.value_or(0),
      .is_cleared = about.is_cleared,
      .is_turn_open = about.is_turn_open,
      .is_readable = !about.refusal,
      .has_warnings = !about.warnings().empty(),
      .is_titled = about.title.has_value(),
  };
}

Survey skim(const Shelved& shelved, const InputFile& file, std::optional<Survey> known) {
  const Path log = shelved.log;
  if (!known || !known->version.is_continued_by(log, file)) known = Survey{.bookmark = Bookmark{}};
  const bool is_long = file.status().size >= kShortestResumed;
  Survey survey{.ledger = std::move(known->ledger),
                .version = is_long ? LogVersion::of(log, file) : LogVersion{}};

  Replay rest = replay(*shelved.source, log, file, *known->bookmark, {.calls = true, .depth = Depth::Skim});
  survey.ledger.update(rest.records, rest.summary);
  survey.summary = std::move(rest.summary);
  if (is_long) survey.bookmark = std::move(rest.bookmark);
  return survey;
}

/// A short log has no fingerprint, so any change counts.
bool may_have_been_rewritten(const Shelved& shelved, const InputFile& file, const Survey& survey) {
  const std::optional<FileStatus> now = shelved.source->status_of_log(shelved.log);
  if (!now || *now == file.status()) return false;
  return file.status().size < kShortestResumed || survey.version.was_rewritten(file);
}

}  // namespace

std::vector<Shelved> Surveyor::logs(Patience patience) {
  std::unique_lock one_at_a_time(surveying_, std::defer_lock);
  if (patience == Patience::WaitForAll) one_at_a_time.lock();

  auto loading = std::async(std::launch::async, [&] { return store_.cards_of(agents_); });
  std::vector<Shelved> logs = find_all(agents_);
  auto known = loading.get();

  std::vector<Shelved*> changed;
  for (Shelved& log : logs) {
    const auto stored = known.extract(log.log);
    if (!stored || stored.mapped().status_digest != log.status.digest()) changed.push_back(&log);
    if (!stored) continue;
    static_cast<Card&>(log) = std::move(stored.mapped().card);
    log.key = stored.mapped().key;
  }
  if (patience == Patience::TakeWhatIsReady) {
    std::erase_if(logs, [](const Shelved& log) { return log.key == 0; });
    return logs;
  }

  std::vector<std::int64_t> gone;
  gone.reserve(known.size());
  for (const auto& [log, stored] : known) gone.push_back(stored.key);
  store_.forget(gone);
  SurveyStore::Writer writer(store_, changed.size());
  read_newest_first(changed, progress_, [&](Shelved& log) { survey(log, writer); });
  return logs;
}

std::optional<Shelved> Surveyor::log(const std::shared_ptr<const Agent>& agent, FoundLog found) {
  const std::optional<FileStatus> status = agent->status_of_log(found.path);
  if (!status) return std::nullopt;
  const SurveyStore::Known known = store_.card_of(*agent, found.path).value_or(SurveyStore::Known{});
  Shelved log{known.card, agent, std::move(found.id), std::move(found.path), *status, known.key};
  if (known.status_digest != status->digest()) survey(log);
  return log;
}

Summary Surveyor::summary(const Shelved& shelved) {
  if (std::optional<Summary> stored = store_.summary(shelved)) return std::move(*stored);
  Shelved changed_since = shelved;
  return survey(changed_since).summary;
}

Ledger Surveyor::ledger(const Shelved& shelved) {
  if (std::optional<Ledger> stored = std::move(store_.ledgers({&shelved, 1}).front()))
    return std::move(*stored);
  Shelved changed_since = shelved;
  return survey(changed_since).ledger;
}

std::vector<Ledger> Surveyor::ledgers(std::span<const Shelved> logs) {
  std::vector<Ledger> ledgers;
  ledgers.reserve(logs.size());
  for (std::optional<Ledger>& stored : store_.ledgers(logs)) {
    const Shelved& log = logs[ledgers.size()];
    if (!log.is_readable) stored.emplace();
    ledgers.push_back(stored ? std::move(*stored) : ledger(log));
  }
  return ledgers;
}

std::map<const Shelved*, AboutFold> Surveyor::find_damage(std::span<const Shelved> logs) {
  std::map<const Shelved*, AboutFold> damage;
  std::vector<const Shelved*> skimmed;
  for (const Shelved& log : logs) {
    if (log.has_warnings) damage[&log] = summary(log).about;
    if (log.is_readable && log.source->traits().does_skim) skimmed.push_back(&log);
  }

  std::mutex noting;
  read_newest_first(skimmed, examined_, [&](const Shelved& log) {
    try {
      AboutFold about = replay(*log.source, log.log, log.source->open_log(log.log), {}, {}).summary.about;
      const std::scoped_lock lock(noting);
      if (!about.warnings().empty()) damage[&log] = std::move(about);
    } catch (const std::system_error&) {
      return;  // it has just gone
    }
  });
  return damage;
}

Survey Surveyor::survey(Shelved& shelved) {
  SurveyStore::Writer writer(store_, 1);
  return survey(shelved, writer);
}

Survey Surveyor::survey(Shelved& shelved, SurveyStore::Writer& writer) {
  Survey survey;
  bool is_read = false;
  try {
    for (int skims = 1; !is_read; ++skims) {
      const InputFile file = shelved.source->open_log(shelved.log);
      shelved.status = file.status();
      survey = skim(shelved, file, shelved.key != 0 ? store_.resumable(shelved) : std::nullopt);
      is_read = skims == kMostSkims || !may_have_been_rewritten(shelved, file, survey);
    }
  } catch (const std::system_error& error) {
    survey = {};
    survey.summary.about.refusal = unreadable_log(error);
  }
  fill_in_card(shelved, survey.summary.about);
  // The cause of a failure, such as a lack of descriptors, can pass with no change to the log.
  writer.add(shelved, is_read ? shelved.status : FileStatus{}, survey);
  return survey;
}

}  // namespace wi
