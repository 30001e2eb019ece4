#include "app/service.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <string>

#include "agents/registry.h"
#include "app/access_token.h"
#include "base/calendar.h"
#include "base/embedded.h"
#include "base/json.h"
#include "base/log.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "config/built_in_prices.h"

namespace wi {
namespace {

struct SampleLog {
  std::string text;
  Time last_event_at = 0;
};

/// Fills in the placeholders that sample/history.ts leaves. `"{{N}}"`, with its quotes, becomes the time N
/// milliseconds ago, `{{iso N}}` that time as ISO text, and `{{folder}}` the sample's folder.
SampleLog fill_in_placeholders(std::string_view text, const Path& folder, Time now) {
  constexpr std::string_view kIso = "iso ";
  const std::string quoted_folder = Json(folder.native()).text();
  SampleLog log;
  for (std::size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    const std::string_view name = text.substr(open + 2, close - open - 2);
    const bool is_iso = name.starts_with(kIso);
    if (const std::optional<std::size_t> ago = parse_count(name.substr(is_iso ? kIso.size() : 0))) {
      const Time time = now - static_cast<Time>(*ago);
      const std::chrono::sys_time<std::chrono::milliseconds> moment{std::chrono::milliseconds(time)};
      log.text.append(text.substr(0, open - 1))
          .append(is_iso ? fmt::format(R"("{:%FT%T}Z")", moment) : std::to_string(time));
      log.last_event_at = std::max(log.last_event_at, time);
      text.remove_prefix(close + 3);
    } else {
      log.text.append(text.substr(0, open)).append(quoted_folder, 1, quoted_folder.size() - 2);
      text.remove_prefix(close + 2);
    }
  }
  log.text.append(text);
  return log;
}

/// Writes the built-in sample history and its workspace into `folder`, dated as if it had just happened,
/// and returns the agents that read it.
Agents unpack_sample(const Path& folder) {
  constexpr std::string_view kPrefix = "sample/";
  const Time now = milliseconds_now();
  for (const auto& [name, content] : embedded_files()) {
    if (!name.starts_with(kPrefix)) continue;
    const Path file = folder / name.substr(kPrefix.size());
    const bool is_log = name.starts_with("sample/agents/");
    const SampleLog log =
        is_log ? fill_in_placeholders(content, folder, now) : SampleLog{std::string(content)};
    create_private_folder(file.parent_path());
    create_private_file(file, log.text);
    // The file is dated back, or every session would seem to be running.
    if (log.last_event_at > 0) set_modified_time(file, log.last_event_at);
  }
  return agents_in(folder / "agents");
}

}  // namespace

Service::Service(const LiveConfig& config, SampleMode sample_mode, Lifetime lifetime)
    : config_(config),
      sample_mode_(sample_mode),
      lifetime_(lifetime),
      start_folder_(platform::working_folder()) {
  if (sample_mode == SampleMode::Always ||
      (sample_mode == SampleMode::UntilThereIsHistory && real_history()->is_empty())) {
    const Path& folder = sample_folder_.emplace().path();
    sample_history_ = std::make_shared<History>(unpack_sample(folder), std::nullopt, context_window_of());
  }
}

std::shared_ptr<History> Service::history() {
  std::shared_ptr<History> real = real_history();
  const std::scoped_lock lock(mutex_);
  if (sample_history_ && sample_mode_ == SampleMode::UntilThereIsHistory && !real->is_empty()) {
    log::info("A session has appeared: serving your history in place of the sample.");
    sample_history_.reset();
  }
  return sample_history_ ? sample_history_ : real;
}

bool Service::is_sample() {
  const std::shared_ptr<History> served = history();
  const std::scoped_lock lock(mutex_);
  return served == sample_history_;
}

std::shared_ptr<const PriceBook> Service::prices() {
  const std::shared_ptr<const Config> current = config();
  const Path folder = state_folder();
  const std::tuple sources(current, status_of(StoredPrices::entered_file(folder)),
                           status_of(StoredPrices::downloaded_file(folder)));
  const std::scoped_lock lock(mutex_);
  if (sources != price_sources_) {
    prices_ = std::make_shared<const PriceBook>(PriceBook::load(current->settings, folder));
    price_sources_ = sources;
  }
  return prices_;
}

ContextWindowLookup Service::context_window_of() const {
  return [&config = config_](const std::string& model) {
    return default_context_window(config.current()->settings, model);
  };
}

std::vector<Path> Service::credential_files() {
  std::vector<Path> credentials{token_file(config()->settings.state_dir)};
  for (const std::shared_ptr<History> real = real_history(); const auto& agent : real->agents()) {
    std::ranges::move(agent->credential_files(), std::back_inserter(credentials));
  }
  return credentials;
}

AllowedPaths Service::allowed_paths() {
  return {admit_roots(history()->working_folders()), credential_files()};
}

std::optional<RootFolder> Service::root_at(const Path& working_folder) {
  const std::vector<RootFolder> roots = admit_roots({working_folder});
  const auto root = std::ranges::find(roots, working_folder, &RootFolder::as_given);
  return root == roots.end() ? std::nullopt : std::optional(*root);
}

std::vector<RootFolder> Service::admit_roots(std::set<Path> working_folders) {
  RootCandidates candidates{.configured = config()->settings.roots,
                            .incidental = std::move(working_folders),
                            .user_home = platform::home_folder()};
  candidates.incidental.insert(start_folder_);
  for (const std::shared_ptr<History> served = history(); const auto& agent : served->agents()) {
    std::ranges::move(agent->workspaces(), std::back_inserter(candidates.registered));
  }
  for (const std::shared_ptr<History> real = real_history(); const auto& agent : real->agents())
    candidates.agent_homes.push_back(agent->home());
  return roots_.admit(candidates);
}

Path Service::state_folder() const {
  return sample_mode_ == SampleMode::Always ? sample_state_folder() : config()->settings.state_dir;
}

Path Service::history_state_folder() {
  return is_sample() ? sample_state_folder() : state_folder();
}

void Service::remove_temporary_files() const {
  if (sample_folder_) sample_folder_->remove();
}

std::shared_ptr<History> Service::real_history() {
  const std::scoped_lock lock(mutex_);
  const std::shared_ptr<const Config> current = config();
  const Settings& settings = current->settings;
  if (!history_config_ || history_config_->settings.state_dir != settings.state_dir ||
      history_config_->settings.session_dirs != settings.session_dirs) {
    real_history_ = std::make_shared<History>(installed_agents(settings.session_dirs), settings.state_dir,
                                              context_window_of());
    if (lifetime_ == Lifetime::Resident) real_history_->stay_resident();
    history_config_ = current;
  }
  return real_history_;
}

}  // namespace wi
