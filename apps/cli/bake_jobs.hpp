#pragma once

#include <string>
#include <vector>

#include "assets/inputs.hpp"
#include "commands.hpp"

namespace actorfx::cli {

/// One input, and where its sheet goes.
struct BakeJob {
  detail::Input input;
  std::string subfolder;  ///< Of the output folder, as the input's is of the folder that was named.
  std::string folder;     ///< The output folder and `subfolder`, ending in a slash.
  /// Inputs lie in `folder` too, so a file there that no bake made may be someone's only copy.
  bool is_among_inputs = false;
  Status refusal;  ///< Why it cannot be baked, if that is known before it is opened.

  [[nodiscard]] std::string sheet_path() const { return folder + input.name + ".png"; }
};

/// Looks through the folders that were named, and those within them.
std::vector<BakeJob> find_bake_jobs(const BakeOptions& options);

}  // namespace actorfx::cli
