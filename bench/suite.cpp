#include <cmath>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>

#include "benchmarks.hpp"
#include "process.hpp"

namespace actorfx::bench {
namespace {

struct Goal {
  const char* work;
  double measured;
  double goal;
  bool higher_is_better;
  const char* unit;

  /// Above 1 when it is met.
  [[nodiscard]] double headroom() const {
    return higher_is_better ? measured / goal : goal / measured;
  }
  [[nodiscard]] std::string verdict() const {
    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%.3g%s (goal: %s %g%s)", measured, unit,
                  higher_is_better ? "at least" : "at most", goal, unit);
    return text.data();
  }
};

/// In a process of its own, as the driver reads GALLIUM_NOOP once.
nlohmann::json measure(bool host_only, const std::vector<std::string>& arguments) {
  std::vector<std::string> command = {"env", host_only ? "GALLIUM_NOOP=1" : "GALLIUM_NOOP=0",
                                      program_folder() / "actorfx-bench"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  command.emplace_back("--json");
  const std::string output = run_process(command);
  std::printf("%s%s: %s", arguments[0].c_str(), host_only ? ", host only" : "", output.c_str());
  std::fflush(stdout);
  return nlohmann::json::parse(output);
}

/// GPUs do, and the llvmpipe of Mesa 25. That of Mesa 22 runs both sides.
bool driver_skips_branches() {
  Gpu gpu;
  const std::string version = gpu.gl().GetString(detail::glc::version);
  const std::size_t mesa = version.find("Mesa ");
  return !gpu.device.renderer().starts_with("llvmpipe") ||
         std::stoi(version.substr(mesa + 5)) >= 25;
}

void write_plot(const std::string& path, const std::vector<Goal>& goals) {
  constexpr int bar_left = 390;
  constexpr int goal_width = 90;
  const std::size_t height = 56 + 30 * goals.size();
  std::ofstream svg(path);
  svg << R"(<svg xmlns="http://www.w3.org/2000/svg" width="880" height=")" << height
      << R"(" font-family="sans-serif" font-size="13" fill="#222">)" << '\n'
      << R"(<rect width="100%" height="100%" fill="#fff"/>)" << '\n';
  int y = 52;
  for (const Goal& goal : goals) {
    svg << R"(<text text-anchor="end" x=")" << bar_left - 10 << R"(" y=")" << y << R"(">)"
        << goal.work << "</text>"
        << R"(<rect height="18" x=")" << bar_left << R"(" y=")" << y - 14 << R"(" width=")"
        << std::lround(std::min(goal.headroom(), 3.0) * goal_width) << R"(" fill=")"
        << (goal.headroom() >= 1 ? "#2a9d8f" : "#e76f51") << R"("/><text x="670" y=")" << y
        << R"(">)" << goal.verdict() << "</text>\n";
    y += 30;
  }
  svg << R"(<path stroke="#222" stroke-dasharray="4" d="M)" << bar_left + goal_width << " 30V"
      << height - 12 << R"("/>)"
      << R"(<text text-anchor="middle" y="22" x=")" << bar_left + goal_width
      << R"(">goal (a longer bar is better)</text></svg>)" << '\n';
  if (!svg.flush()) {
    throw std::runtime_error(path + " cannot be written");
  }
}

}  // namespace

void run_suite(const std::string& plot) {
  std::printf("renderer: %s\n", Gpu().device.renderer().c_str());
  const auto game_host = measure(true, {"game", "--actors", "100000", "--size", "8"});
  const auto game = measure(false, {"game", "--actors", "3000", "--frames", "11"});
  const auto idle = measure(false, {"idle"});
  const auto parts = measure(true, {"parts"});
  const auto pieces = measure(true, {"pieces"});
  const auto host = measure(true, {"crowd", "--actors", "100000", "--size", "8"});
  const auto small = measure(false, {"crowd", "--size", "8"});
  const auto large = measure(false, {"crowd", "--size", "32"});
  const auto million = measure(false, {"advance"});
  measure(false, {"advance", "--actors", "100000"});
  measure(true, {"crowd", "--actors", "1000000", "--size", "8", "--frames", "5"});
  const auto cubes = measure(true, {"cubes"});
  const auto skinned = measure(true, {"skinned"});
  // These three check the pictures, which a driver that draws nothing cannot.
  measure(false, {"cubes", "--frames", "3"});
  measure(false, {"skinned", "--actors", "200", "--frames", "3"});
  measure(false, {"parts", "--frames", "3"});
  measure(true, {"effects", "--actors", "20000"});
  measure(false, {"effects"});
  const auto bake = measure(false, {"bake"});
  const auto most = [&](std::initializer_list<const char*> names) {
    double highest = 0;
    for (const char* name : names) {
      highest = std::max<double>(highest, idle[name]);
    }
    return highest;
  };
  std::vector<Goal> goals = {
      {"Game, host cost of 100,000: over a hand-written batch", game_host["over_hand_written"], 1.5,
       false, "x"},
      {"The same: fifteen presets over two", game_host["over_two_presets"], 1.5, false, "x"},
      {"Game, upload for each sprite", game_host["bytes_a_sprite"], 56, false, " B"},
      {"Game, frame with only hit: fifteen presets over two", game["hit_over_two_presets"], 1.15,
       false, "x"},
      {"Memory of an idle actor, fifteen presets",
       most({"new_bytes", "after_clips_bytes", "after_set_bytes"}), 128, false, " B"},
      {"Save and restore: fifteen presets over two", most({"save_over_two", "restore_over_two"}), 2,
       false, "x"},
      {"Host cost, 1,000 of six parts: times faster than SFML", parts["times_faster_than_sfml"], 10,
       true, "x"},
      {"Host cost, 200,000 pieces over 20,000 sprites", pieces["over_plain"], 1, false, "x"},
      {"Host cost, 100,000 actors: times faster than SFML", host["times_faster_than_sfml"], 40,
       true, "x"},
      {"Frame, 10,000 of 8 px: times faster than SFML", small["times_faster_than_sfml"], 2.5, true,
       "x"},
      {"Frame, 10,000 of 32 px, over a plain shader", large["frame_over_textured"], 2.2, false,
       "x"},
      {"The same, all idle", large["idle_over_textured"], 1.15, false, "x"},
      {"advance, 1,000,000 playing, over a plain loop", million["advance_over_loop"], 3, false,
       "x"},
      {"advance, 1% playing, over all playing", million["one_percent_as_percent"], 3, false, "%"},
      {"Memory an actor, with two clips", million["bytes_an_actor"], 128, false, " B"},
      {"Host cost, 5,000 cubes: times faster than plain GL", cubes["times_faster_than_uniforms"],
       10, true, "x"},
      {"The same, 2,000 skinned actors", skinned["times_faster_than_uniforms"], 10, true, "x"},
      {"bake, 50 characters: times faster than 150 renders", bake["times_faster_than_render"], 5,
       true, "x"},
      {"Its memory: 200 characters over 50", bake["memory_of_four_times_the_files"], 1.1, false,
       "x"}};
  if (driver_skips_branches()) {
    goals.insert(goals.begin(), {"Game, frame with 1% playing: over no effects", game["over_plain"],
                                 1.5, false, "x"});
  }
  std::printf("\n");
  for (const Goal& goal : goals) {
    std::printf("%-54s %-32s %s\n", goal.work, goal.verdict().c_str(),
                goal.headroom() >= 1 ? "met" : "SHORT");
  }
  if (!plot.empty()) {
    write_plot(plot, goals);
  }
}

}  // namespace actorfx::bench
