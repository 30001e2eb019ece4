#pragma once

#include <cstdint>
#include <string>

#include "api/export.h"
#include "api/parameters.h"
#include "api/service.h"

/// Each command prints its result on stdout, and throws if it fails.
namespace wi::cli {

enum class Format : std::uint8_t { Text, Json };

struct ServeOptions {
  api::SampleMode sample = api::SampleMode::UntilThereIsHistory;
  bool exits_with_stdin = false;
};

/// Returns once it is told to stop.
void serve(LiveConfig& config, const ServeOptions& options, Format format);

/// `session` is an id, the start or end of one, or the path of a log.
void show(const LiveConfig& config, const std::string& session, api::SampleMode sample, Format format);

void export_session(const LiveConfig& config, const std::string& session, api::SampleMode sample,
                    api::ExportFormat format);

/// From the JSON on stdin.
void print_status_line(Format format);

/// To the JSON on stdin.
void answer_hook(const LiveConfig& config, const api::Parameters& parameters);
/// For any trouble on the way there. It never throws.
void answer_hook_with(const Error& error, const std::optional<Path>& config_file,
                      const SettingChoices& flags);

void print_token(const LiveConfig& config, Format format);

}  // namespace wi::cli
