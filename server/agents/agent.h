#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file.h"
#include "session/event.h"

namespace wi {

/// Turns the lines of one log, in order, into events.
class Decoder {
 public:
  virtual ~Decoder() = default;

  /// Appends what the line says to `events`. A line that cannot be understood gives `Damaged`, never an
  /// exception. `line` is followed by `kLinePadding` readable bytes; `offset` is for warnings.
  virtual void decode(std::string_view line, std::uint64_t offset, std::vector<Event>& events) = 0;

  /// What `Agent::decoder` needs to carry on at the next line.
  virtual std::string save() const = 0;
};

struct FoundLog {
  std::string id;  ///< As far as the log's place tells. The log's own word beats it.
  Path path;
};

struct LogSearch {
  std::vector<FoundLog> logs;
  /// While none of these has changed, another search would find the same sessions.
  std::vector<ChangeProbe> probes;
};

/// One coding agent's files. The only code that knows their layout and format. Safe to share between threads.
class Agent {
 public:
  virtual ~Agent() = default;

  virtual std::string_view name() const = 0;
  virtual const Path& home() const = 0;
  /// Holds all of its logs. It is in the home, unless the user has moved it.
  virtual const Path& log_folder() const = 0;

  virtual LogSearch find_logs() const = 0;
  /// The file that now holds the session once found in `log`, if there is any.
  virtual std::optional<Path> current_log(const Path& log) const = 0;
  /// `saved` is from `Decoder::save`, or empty to start at the first line. With none it may also be started
  /// at a prompt, and must then give the conversation right, whatever it makes of the figures.
  virtual std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved) const = 0;

  /// The folders that the user has registered with the agent as places of work.
  virtual std::vector<Path> workspaces() const = 0;
  virtual std::vector<Path> credential_files() const = 0;
  /// Doubts that hang over all of this agent's sessions.
  virtual std::vector<Warning> warnings() const = 0;
};

using Agents = std::vector<std::shared_ptr<const Agent>>;

}  // namespace wi
