#include "api/problems.h"

#include <new>

namespace wi::api {

Error as_error(const std::exception& exception) {
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr)
    return {Fault::Failed, "out-of-memory",
            "There is not enough memory for this. Raise the limit, or ask again."};
  const auto* error = dynamic_cast<const Error*>(&exception);
  return error != nullptr ? *error : Error(Fault::Failed, "internal", exception.what());
}

Json error_json(const Error& error) {
  return Json::object({{"error", warning_json({error.code(), error.what()})}});
}

Json warning_json(const Warning& warning) {
  return Json::object({{"code", warning.code}, {"message", warning.message}});
}

}  // namespace wi::api
