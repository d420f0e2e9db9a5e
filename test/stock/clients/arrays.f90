! Writes a file through the Fortran interface, or prints what it finds in it.
program arrays
  use hdf5
  use h5lt
  use h5ds
  use h5im
  implicit none
  character(len=8) :: mode
  integer(hid_t) :: file, grid
  integer :: status

  call get_command_argument(1, mode)
  call h5open_f(status); call check()
  if (mode == 'write') then
    call write_file()
  else
    call read_file()
  end if
  call h5dclose_f(grid, status); call check()
  call h5fclose_f(file, status); call check()
  call h5close_f(status); call check()

contains

  subroutine check()
    if (status < 0) error stop 'an HDF5 call failed'
  end subroutine

  subroutine write_file()
    integer(hid_t) :: group, space, settings, axis
    integer(hsize_t), parameter :: dims(2) = [6, 4]
    integer :: i
    call h5fcreate_f('arrays.h5', H5F_ACC_TRUNC_F, file, status); call check()
    call h5gcreate_f(file, 'run', group, status); call check()
    call h5screate_simple_f(2, dims, space, status); call check()
    call h5pcreate_f(H5P_DATASET_CREATE_F, settings, status); call check()
    call h5pset_chunk_f(settings, 2, [4_hsize_t, 3_hsize_t], status); call check()
    call h5pset_deflate_f(settings, 3, status); call check()
    call h5dcreate_f(group, 'grid', H5T_IEEE_F32BE, space, grid, status, settings); call check()
    call h5dwrite_f(grid, H5T_NATIVE_DOUBLE, reshape([(i / 4d0, i = 1, 24)], [6, 4]), dims, status); call check()
    call h5ltmake_dataset_int_f(group, 'axis', 1, dims(1:1), [(10 * i, i = 1, 6)], status); call check()
    call h5dopen_f(group, 'axis', axis, status); call check()
    call h5dsattach_scale_f(grid, axis, 1, status); call check()
    call h5ltset_attribute_string_f(group, 'grid', 'units', 'metres', status); call check()
    call h5ltset_attribute_double_f(group, 'grid', 'range', [0.25d0, 6d0], 2_size_t, status); call check()
    call h5immake_image_8bit_f(file, 'picture', 3_hsize_t, 2_hsize_t, [(i, i = 1, 6)], status); call check()
    call h5lcreate_soft_f('run/grid', file, 'shortcut', status); call check()
    call h5dclose_f(axis, status); call check()
    call h5gclose_f(group, status); call check()
  end subroutine

  subroutine read_file()
    integer(hid_t) :: selection, memory
    integer(hsize_t), parameter :: counts(2) = [2, 3]
    integer :: count, kind, order, pixels(6)
    real :: values(2, 3)
    double precision :: limits(2)
    character(len=16) :: units
    call h5fopen_f('arrays.h5', H5F_ACC_RDONLY_F, file, status); call check()
    call h5dopen_f(file, 'shortcut', grid, status); call check()
    call h5dget_space_f(grid, selection, status); call check()
    call h5sselect_hyperslab_f(selection, H5S_SELECT_SET_F, [3_hsize_t, 1_hsize_t], counts, status); call check()
    call h5screate_simple_f(2, counts, memory, status); call check()
    call h5dread_f(grid, H5T_NATIVE_REAL, values, counts, status, memory, selection); call check()
    units = ''
    call h5ltget_attribute_string_f(file, 'run/grid', 'units', units, status); call check()
    call h5ltget_attribute_double_f(file, 'run/grid', 'range', limits, status); call check()
    call h5dsget_num_scales_f(grid, 1, count, status); call check()
    print *, values, units(1:6), limits, count
    call h5imread_image_f(file, 'picture', pixels, status); call check()
    call h5gget_info_f(file, kind, count, order, status); call check()
    print *, pixels, kind, count
  end subroutine
end program
