// Writes a file through the C++ classes, or prints what they find in it.
#include <H5Cpp.h>
#include <H5PacketTable.h>

#include <iostream>
#include <numeric>
#include <vector>

using namespace H5;

struct Particle {
    int id;
    double mass;
};

static CompType
particle_type()
{
    CompType type(sizeof(Particle));
    type.insertMember("id", HOFFSET(Particle, id), PredType::NATIVE_INT);
    type.insertMember("mass", HOFFSET(Particle, mass), PredType::NATIVE_DOUBLE);
    return type;
}

static void
write()
{
    H5File file("classes.h5", H5F_ACC_TRUNC);
    Group group = file.createGroup("run");
    hsize_t dims[] = {4, 6}, limits[] = {H5S_UNLIMITED, 6}, chunk[] = {3, 4}, grown[] = {6, 6}, two = 2;
    DSetCreatPropList settings;
    int fill = -7;
    settings.setChunk(2, chunk);
    settings.setDeflate(5);
    settings.setFillValue(PredType::NATIVE_INT, &fill);
    DataSet grid = group.createDataSet("grid", PredType::STD_I16BE, DataSpace(2, dims, limits), settings);
    std::vector<int> values(24);
    std::iota(values.begin(), values.end(), 0);
    grid.write(values.data(), PredType::NATIVE_INT);
    grid.extend(grown);
    StrType text(PredType::C_S1, H5T_VARIABLE);
    grid.createAttribute("units", text, DataSpace()).write(text, std::string("metres"));

    CompType particle = particle_type();
    particle.commit(file, "particle");
    Particle particles[] = {{1, 0.5}, {2, 1.5}};
    group.createDataSet("particles", particle, DataSpace(1, &two)).write(particles, particle);
    hobj_ref_t reference;
    file.reference(&reference, "run/grid");
    file.createAttribute("main", PredType::STD_REF_OBJ, DataSpace()).write(PredType::STD_REF_OBJ, &reference);
    file.link("run/grid", "shortcut");
    file.setComment("run", "the only run");

    FL_PacketTable log(file.getId(), "log", PredType::NATIVE_INT.getId(), 8);
    log.AppendPackets(values.size(), values.data());
}

static int
show(H5Object &start, const std::string name, const H5O_info2_t *info, void *)
{
    std::cout << name << ' ' << info->type << ' ' << info->rc << ' ' << start.getComment(name) << '\n';
    return 0;
}

static void
read()
{
    H5File file("classes.h5", H5F_ACC_RDONLY);
    file.visit(H5_INDEX_NAME, H5_ITER_INC, show, nullptr, H5O_INFO_BASIC);
    hobj_ref_t reference;
    file.openAttribute("main").read(PredType::STD_REF_OBJ, &reference);
    DataSet grid(file, &reference);
    hsize_t start[] = {2, 1}, count[] = {4, 2};
    DataSpace selection = grid.getSpace();
    selection.selectHyperslab(H5S_SELECT_SET, count, start);
    std::vector<double> values(8);
    grid.read(values.data(), PredType::NATIVE_DOUBLE, DataSpace(2, count), selection);
    for (double value : values)
        std::cout << value << ' ';
    std::string units;
    Attribute attribute = grid.openAttribute("units");
    attribute.read(attribute.getStrType(), units);
    std::cout << grid.getObjName() << ' ' << units << ' ' << file.getLinkval("shortcut") << '\n';

    Particle particles[2];
    DataSet stored = file.openDataSet("run/particles");
    stored.read(particles, particle_type());
    std::cout << particles[1].id << ' ' << particles[1].mass << ' ' << stored.getDataType().committed() << '\n';
    FL_PacketTable log(file.getId(), "log");
    int packet = 0;
    log.GetPacket(17, &packet);
    std::cout << log.GetPacketCount() << ' ' << packet << '\n';
    Exception::dontPrint();
    try {
        file.openGroup("absent");
    } catch (const FileIException &failure) {
        std::cout << failure.getDetailMsg() << '\n';
    }
}

int
main(int argc, char **argv)
{
    std::string(argv[argc - 1]) == "write" ? write() : read();
}
