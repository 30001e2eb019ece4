#include "api/service.h"

#include <algorithm>
#include <iterator>

#include "agents/registry.h"
#include "base/log.h"
#include "base/platform.h"
#include "config/price_table.h"
#include "config/token.h"
#include "history/sample.h"

namespace wi::api {

Service::Service(const LiveConfig& config, SampleMode sample_mode)
    : config_(config), sample_mode_(sample_mode), start_folder_(platform::working_folder()) {
  if (sample_mode == SampleMode::Always ||
      (sample_mode == SampleMode::UntilThereIsHistory && real_history()->is_empty())) {
    const Path& folder = sample_folder_.emplace().path();
    sample_history_ = std::make_shared<History>(unpack_sample(folder), std::nullopt, window_of());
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

WindowOf Service::window_of() const {
  return [&config = config_](const std::string& model) {
    return usual_window(config.current()->settings, model);
  };
}

Territory Service::territory() {
  std::vector<Path> credentials{token_file(config()->settings.state_dir)};
  for (const std::shared_ptr<History> real = real_history(); const auto& agent : real->agents()) {
    std::ranges::move(agent->credential_files(), std::back_inserter(credentials));
  }
  return {admit_roots(history()->working_folders()), credentials};
}

std::optional<Boundary> Service::root_at(const Path& working_folder) {
  const std::vector<Boundary> roots = admit_roots({working_folder});
  const auto root = std::ranges::find(roots, working_folder, &Boundary::spelled);
  return root == roots.end() ? std::nullopt : std::optional(*root);
}

std::vector<Boundary> Service::admit_roots(std::set<Path> working_folders) {
  RootClaims claims{.configured = config()->settings.roots,
                    .incidental = std::move(working_folders),
                    .user_home = platform::home_folder()};
  claims.incidental.insert(start_folder_);
  for (const std::shared_ptr<History> served = history(); const auto& agent : served->agents()) {
    std::ranges::move(agent->workspaces(), std::back_inserter(claims.registered));
  }
  for (const std::shared_ptr<History> real = real_history(); const auto& agent : real->agents())
    claims.agent_homes.push_back(agent->home());
  return roots_.admit(claims);
}

Path Service::state_folder() const {
  return sample_mode_ == SampleMode::Always ? sample_state_folder() : config()->settings.state_dir;
}

housekeeping::Household Service::household() {
  const Path trash_home = is_sample() ? sample_state_folder() : state_folder();
  return {history(), trash_home, config()->settings.idle_minutes, housekeeping_progress_};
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
    real_history_ =
        std::make_shared<History>(installed_agents(settings.session_dirs), settings.state_dir, window_of());
    history_config_ = current;
  }
  return real_history_;
}

}  // namespace wi::api
