#include "config/token.h"

#include <fmt/format.h>

#include "base/json.h"
#include "cli/commands.h"

namespace wi::cli {

void print_token(const LiveConfig& config, Format format) {
  const std::string token = ensure_token(config.current()->settings.state_dir);
  fmt::println("{}", format == Format::Json ? Json::object({{"token", token}}).text() : token);
}

}  // namespace wi::cli
