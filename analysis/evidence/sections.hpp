#pragma once

#include "analysis/evidence/dossier.hpp"
#include "analysis/evidence/evidence.hpp"

namespace throng::evidence {

/// `command` repeats the report from within its folder.
Dossier dossierOf(const Evidence& evidence, const std::string& command);

// What went in.
Section buildingSection(const Evidence& evidence);
Section occupantsSection(const Evidence& evidence);
Section assumptionsSection(const Evidence& evidence);
Section limitsSection(const Evidence& evidence);

// What came out.
Section rsetSection(const Evidence& evidence);
Section convergenceSection(const Evidence& evidence);
Section placesSection(const Evidence& evidence);
Section mapsSection(const Evidence& evidence);
Section hydraulicSection(const Evidence& evidence);
Section smokeSection(const Evidence& evidence);

/// Whether it is fitted to the handbook's flows, and not to experiments.
bool hasDesignSet(const ModelChoice& choice);

/// A dash for no value.
std::string cellOf(std::optional<double> value, int decimals = 1);

/// The path of a file of the layout, from the report's folder.
std::string fileOf(const Evidence& evidence, const char* name);

}  // namespace throng::evidence
