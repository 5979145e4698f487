#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace actorfx::bench {

/// The folder that this program is in.
std::filesystem::path program_folder();
/// Runs a command, found on PATH if it names no folder, and returns what it printed. Throws if it
/// fails.
std::string run_process(const std::vector<std::string>& command);

}  // namespace actorfx::bench
