#include "api/api.h"
#include "vol/connector.h"
#include "vol/drishti.h"

hid_t
H5VL_drishti_register(void)
{
    API_ENTER_AS(API_KEEP_ERRORS, H5I_INVALID_HID);
    H5TRACE0("i", "");
    const struct connector_key key = {.name = H5VL_DRISHTI_NAME};
    const struct connector *known = connector_find(key);
    API_RETURN(known ? known->id : connector_load(key, H5P_LST_VOL_INITIALIZE_ID_g, ID_APPLICATION));
}
