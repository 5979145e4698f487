#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace actorfx::bench {

/// The folder that this program is in.
std::filesystem::path program_folder();
/// Runs a command, found on PATH if it names no folder, and returns what it printed. Throws if it
/// fails. `peak_bytes` gets the most memory that it held.
std::string run_process(const std::vector<std::string>& command, double* peak_bytes = nullptr);

}  // namespace actorfx::bench
