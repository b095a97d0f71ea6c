#pragma once

#include <cmath>
#include <format>
#include <string>
#include <vector>

#include "core/geometry/region.hpp"

namespace throng::test {

/// Writes an IFC 4 file of upright prisms. It is given metres.
class IfcWriter {
public:
    struct Site {
        bool millimetres = false;
        double turn = 0;  ///< radians
        Point shift = Point::Zero();
    };

    struct Prism {
        Ring outline;
        double bottom = 0;
        double top = 0;
    };

    explicit IfcWriter(const Site& site) : scale_(site.millimetres ? 1000 : 1) {
        up_ = add("IFCDIRECTION((0.,0.,1.))");
        const std::string unit =
            add(std::format("IFCSIUNIT(*,.LENGTHUNIT.,{},.METRE.)", site.millimetres ? ".MILLI." : "$"));
        context_ = add(std::format("IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-5,{},$)", axesAt(0)));
        const std::string units = add(std::format("IFCUNITASSIGNMENT(({}))", unit));
        rooted("IFCPROJECT", std::format("'Project',$,$,$,$,({}),{}", context_, units));
        const std::string origin = add(std::format("IFCCARTESIANPOINT(({:f},{:f},0.))",
                                                   site.shift.x() * scale_, site.shift.y() * scale_));
        const std::string east =
            add(std::format("IFCDIRECTION(({:.12f},{:.12f},0.))", std::cos(site.turn), std::sin(site.turn)));
        site_ = add(std::format("IFCLOCALPLACEMENT($,{})",
                                add(std::format("IFCAXIS2PLACEMENT3D({},{},{})", origin, up_, east))));
    }

    void storey(const std::string& name, double height) {
        const std::string placement = add(std::format("IFCLOCALPLACEMENT({},{})", site_, axesAt(height)));
        rooted("IFCBUILDINGSTOREY", std::format("'{}',$,$,{},$,$,$,{:f}", name, placement, height * scale_));
    }

    /// `rest` is the attributes after its shape.
    std::string product(const std::string& type, const std::vector<Prism>& prisms,
                        const std::string& name = "", const std::string& rest = "$,$") {
        std::string items;
        for (const Prism& prism : prisms) items += (items.empty() ? "" : ",") + solid(prism);
        const std::string body =
            add(std::format("IFCSHAPEREPRESENTATION({},'Body','SweptSolid',({}))", context_, items));
        const std::string shape = add(std::format("IFCPRODUCTDEFINITIONSHAPE($,$,({}))", body));
        return rooted(type, std::format("'{}',$,$,{},{},{}", name, site_, shape, rest));
    }

    /// A wedge that rises along x.
    void ramp(double x0, double y0, double x1, double y1, double bottom, double top) {
        const auto corner = [&](double x, double y, double z) {
            return std::format("({:f},{:f},{:f})", x * scale_, y * scale_, z * scale_);
        };
        const std::string points = add(std::format(
            "IFCCARTESIANPOINTLIST3D(({},{},{},{},{},{}))", corner(x0, y0, bottom), corner(x1, y0, bottom),
            corner(x1, y0, top), corner(x0, y1, bottom), corner(x1, y1, bottom), corner(x1, y1, top)));
        const std::string faces =
            add(std::format("IFCTRIANGULATEDFACESET({},$,.T.,((1,2,3),(4,6,5),(1,3,6),(1,6,4),(1,4,5),(1,5,2)"
                            ",(2,5,6),(2,6,3)),$)",
                            points));
        const std::string body =
            add(std::format("IFCSHAPEREPRESENTATION({},'Body','Tessellation',({}))", context_, faces));
        const std::string shape = add(std::format("IFCPRODUCTDEFINITIONSHAPE($,$,({}))", body));
        rooted("IFCRAMP", std::format("'',$,$,{},{},$,$", site_, shape));
    }

    std::string opening(const std::string& host, const Prism& prism) {
        std::string hole = product("IFCOPENINGELEMENT", {prism});
        rooted("IFCRELVOIDSELEMENT", std::format("$,$,{},{}", host, hole));
        return hole;
    }

    void door(const std::string& wall, const Prism& prism) {
        const std::string hole = opening(wall, prism);
        rooted("IFCRELFILLSELEMENT",
               std::format("$,$,{},{}", hole, product("IFCDOOR", {prism}, "", "$,$,$,$,$,$")));
    }

    [[nodiscard]] std::string text() const {
        return "ISO-10303-21;\nHEADER;\nFILE_DESCRIPTION((''),'2;1');\nFILE_NAME('','',(''),(''),'','','');\n"
               "FILE_SCHEMA(('IFC4'));\nENDSEC;\nDATA;\n" +
               data_ + "ENDSEC;\nEND-ISO-10303-21;\n";
    }

private:
    std::string add(const std::string& entity) {
        data_ += std::format("#{}={};\n", ++count_, entity);
        return std::format("#{}", count_);
    }

    std::string rooted(const std::string& type, const std::string& attributes) {
        return add(std::format("{}('{:022}',$,{})", type, count_, attributes));
    }

    std::string axesAt(double height) {
        return add(std::format("IFCAXIS2PLACEMENT3D({},$,$)",
                               add(std::format("IFCCARTESIANPOINT((0.,0.,{:f}))", height * scale_))));
    }

    std::string solid(const Prism& prism) {
        std::string points;
        for (const Point& point : prism.outline)
            points +=
                add(std::format("IFCCARTESIANPOINT(({:f},{:f}))", point.x() * scale_, point.y() * scale_)) +
                ",";
        const std::string line =
            add(std::format("IFCPOLYLINE(({}{}))", points, points.substr(0, points.find(','))));
        const std::string profile = add(std::format("IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,{})", line));
        return add(std::format("IFCEXTRUDEDAREASOLID({},{},{},{:f})", profile, axesAt(prism.bottom), up_,
                               (prism.top - prism.bottom) * scale_));
    }

    double scale_;
    int count_ = 0;
    std::string data_;
    std::string up_;
    std::string context_;
    std::string site_;
};

}  // namespace throng::test
