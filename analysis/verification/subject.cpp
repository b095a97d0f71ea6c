#include "analysis/verification/subject.hpp"

#include "core/scenario/catalogue.hpp"

namespace throng::verification {

Scenario Subject::adapted(Scenario scenario) const {
    const bool design = scenario.model.options.contains("set") && detail::isCalibrated(model);
    scenario.model = design ? ModelChoice{detail::modelOf(model), {}, {{"set", "design"}}} : model;
    if (fault != nullptr) fault->spoil(scenario);
    return scenario;
}

}  // namespace throng::verification
