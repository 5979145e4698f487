#include "shader/program_source.hpp"

#include <map>

namespace actorfx::detail {
namespace {

std::string record_reader() {
  static_assert(data_texture_width == 1 << 11);
  return "uniform highp usampler2D fx_data;\n"
         "uvec4 fx_record(int texel) { return texelFetch(fx_data, ivec2(texel & 2047, texel >> "
         "11), 0); }\n";
}

/// The parts of one shader's fx_read_inputs.
struct InputCode {
  std::string declarations;
  std::string fetches;
  std::string assignments;
};

}  // namespace

void declare_inputs(const Composition& composition, int free_varyings, bool shared_as_varyings,
                    ProgramSource& program) {
  InputCode vertex;
  InputCode fragment;
  std::map<int, bool> texels;  // Of the actor's values; true where the fragment shader reads it.
  for (const ShaderInput& input : composition.inputs) {
    std::string source = glsl_gather("fx_values", "", std::max(input.offset, 0), input.count);
    if (input.offset < 0 && input.value == input.param->initial.value) {
      // A default can be folded. What a material sets is a uniform, so editing it compiles nothing.
      source = glsl_literal(input.value);
    } else if (input.offset < 0) {
      source = glsl_gather("fx_shared", "", static_cast<int>(program.shared.size()), input.count);
      program.shared.insert(program.shared.end(), input.value.numbers.begin(),
                            input.value.numbers.begin() + input.count);
    }
    for (int at = input.offset; at >= 0 && at < input.offset + input.count; ++at) {
      texels[at / 4] = texels[at / 4] || input.in_fragment;
    }
    // Globals rather than macros, so that an effect's local variable may hide a parameter.
    for (const auto& [code, reads] :
         {std::pair(&vertex, input.in_vertex), std::pair(&fragment, input.in_fragment)}) {
      if (reads) {
        code->declarations += std::string(glsl_type(input.count)) + " " + input.identifier + ";\n";
        code->assignments += "  " + input.identifier + " = " + source + ";\n";
      }
    }
  }
  program.shared.resize((program.shared.size() + 3) / 4 * 4);

  const bool overflows = std::count_if(texels.begin(), texels.end(),
                                       [](auto texel) { return texel.second; }) > free_varyings;
  if (overflows) {
    --free_varyings;
    vertex.declarations += "flat out int fx_first_texel;\n";
    vertex.fetches += "  fx_first_texel = first_texel;\n";
    fragment.declarations += record_reader() + "flat in int fx_first_texel;\n";
  }
  for (const auto& [texel, in_fragment] : texels) {
    const std::string name = "fx_values" + std::to_string(texel);
    const std::string place = "first_texel + " + std::to_string(texel) + "));\n";
    const bool varies = in_fragment && free_varyings-- > 0;
    vertex.declarations += (varies ? "flat out vec4 " : "vec4 ") + name + ";\n";
    vertex.fetches += "  " + name + " = uintBitsToFloat(fx_record(" + place;
    if (varies) {
      fragment.declarations += "flat in vec4 " + name + ";\n";
    } else if (in_fragment) {
      fragment.fetches += "  vec4 " + name + " = uintBitsToFloat(fx_record(fx_" + place;
    }
  }
  for (std::size_t i = 0; i < program.shared.size() / 4; ++i) {
    const std::string name = "fx_shared" + std::to_string(i);
    const std::string uniform = "fx_shared[" + std::to_string(i) + "]";
    if (shared_as_varyings && free_varyings-- > 0) {
      vertex.declarations += "flat out vec4 " + name + ";\n";
      vertex.fetches += "  " + name + " = " + uniform + ";\n";
      fragment.declarations += "flat in vec4 " + name + ";\n";
    } else {
      for (InputCode* code : {&vertex, &fragment}) {
        code->declarations += "#define " + name + " " + uniform + "\n";
      }
    }
  }

  program.textures = composition.textures;
  for (const ShaderTexture& texture : composition.textures) {
    fragment.declarations += "uniform sampler2D " + texture.identifier + ";\n";
  }
  const std::string shared =
      program.shared.empty()
          ? ""
          : "uniform vec4 fx_shared[" + std::to_string(program.shared.size() / 4) + "];\n";
  program.vertex.add(record_reader() + shared + vertex.declarations +
                     "void fx_read_inputs(int first_texel) {\n" + vertex.fetches +
                     vertex.assignments + "}\n");
  program.fragment.add(shared + fragment.declarations + "void fx_read_inputs() {\n" +
                       fragment.fetches + fragment.assignments + "}\n");
}

}  // namespace actorfx::detail
