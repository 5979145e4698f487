#include "benchmarks.hpp"
#include "process.hpp"

namespace actorfx::bench {

Figures run_bake(const Options& options) {
  const std::filesystem::path folder = program_folder().parent_path() / "bench-bake";
  std::filesystem::create_directories(folder);
  const auto bake = [&] {
    run_process({program_folder() / "actorfx", "render",
                 std::string(ACTORFX_SOURCE_DIR) + "/demo/art/knight.png", "--play", "die",
                 "--duration", "2", "--size", "256x256", "-o", folder / "sheet.png"});
  };
  return {{"frames", 60}, {"seconds", median_ms({{bake}}, options.frames)[0] / 1000}};
}

}  // namespace actorfx::bench
