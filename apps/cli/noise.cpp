#include "commands.hpp"
#include "console.hpp"
#include "core/try.hpp"
#include "io/output.hpp"
#include "io/png.hpp"

namespace actorfx::cli {

Status run_noise(const NoiseOptions& options) {
  const auto texels = detail::generate_noise(options.recipe);
  if (!texels) {
    return Error{options.output, 0, texels.error().cause, texels.error().cure};
  }
  const Size size{options.recipe.size, options.recipe.size};
  ACTORFX_TAKE(const std::string png, detail::encode_png(size, 1, *texels));
  const InterruptGuard guard;
  detail::OutputSet files;
  ACTORFX_TRY(files.add(options.output, png));
  return files.commit();
}

}  // namespace actorfx::cli
