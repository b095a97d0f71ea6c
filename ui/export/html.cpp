#include "ui/export/html.hpp"

#include <tbb/parallel_for.h>

#include <QByteArray>
#include <inja/inja.hpp>
#include <sstream>

#include "report_templates.hpp"

namespace throng::exports {

nlohmann::json embedded(const std::vector<Picture>& pictures) {
    std::vector<nlohmann::json> entries(pictures.size());
    tbb::parallel_for(std::size_t{0}, pictures.size(), [&](std::size_t i) {
        std::ostringstream png;
        pictures[i].write(png);
        entries[i] = {{"caption", pictures[i].caption},
                      {"data", QByteArray::fromStdString(png.str()).toBase64().toStdString()}};
    });
    return entries;
}

void writeHtml(std::ostream& out, const char* page, const nlohmann::json& data) {
    inja::Environment environment;
    environment.set_html_autoescape(true);
    environment.set_trim_blocks(true);
    environment.set_search_included_templates_in_files(false);
    environment.include_template("style", environment.parse(kReportStyle));
    environment.render_to(out, environment.parse(page), data);
}

}  // namespace throng::exports
