//! The core's tests, in one binary.

mod conflicts;
<<<<<<< HEAD
mod gyro;
mod stock;
=======
mod profile_files;
mod profiles;
>>>>>>> 99385e7 (Add profiles: layers, salvage and atomic saving)
