//! A template of a request, which a handler reads and edits as a Rust type, and the JSON patch that comes of the edits.

use std::fmt;

use capikit_machinery::typed_edit;
use capikit_meta::{Base64, ReadError, from_json};
use kube_core::Resource;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

use crate::{
    v1alpha1::{
        Builtins, GeneratePatchesRequest, GeneratePatchesResponse, GeneratePatchesResponseItem, HolderReference,
        PatchType, ResponseStatus, TemplateItem, ValidateTopologyRequest, Variable,
    },
    variables::Values,
};

/// One use of a template in a Cluster, with the variables that hold for it.
///
/// Cluster API takes over only the changes under `spec.template.spec`, and those to labels and annotations.
///
/// ```
/// use capikit::hooks::Result;
/// use capikit::hooks::v1alpha1::{GeneratePatchesRequest, GeneratePatchesResponse};
/// use capikit::v1beta2::KubeadmConfigTemplate;
///
/// async fn greet(request: GeneratePatchesRequest) -> Result<GeneratePatchesResponse> {
///     let mut templates = request.templates()?;
///     for template in &mut templates {
///         let cluster = template.builtins()?.cluster.name;
///         template.edit(|bootstrap: &mut KubeadmConfigTemplate| {
///             let spec = bootstrap.spec.template.spec.get_or_insert_default();
///             spec.post_kubeadm_commands.push(format!("echo joined {cluster}"));
///         })?;
///     }
///     Ok(GeneratePatchesResponse::from_edits(&templates))
/// }
/// ```
#[derive(Clone)]
pub struct Template {
    uid: String,
    holder: HolderReference,
    sent: Value,
    edited: Value,
    values: Values,
}

/// A template or its variables do not fit the type that they are read as. The text names the field, and no value.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject}: {reason}")]
#[non_exhaustive]
pub struct TemplateError {
    subject: String,
    reason: String,
}

impl GeneratePatchesRequest {
    /// The templates, to be edited and then given to [`GeneratePatchesResponse::from_edits`].
    ///
    /// # Errors
    ///
    /// A template or a variable is nested too deeply, or has a number beyond the range of `f64`.
    pub fn templates(&self) -> Result<Vec<Template>, TemplateError> {
        Template::each_of(&self.items, &self.variables)
    }
}

impl ValidateTopologyRequest {
    /// The templates, to be read.
    ///
    /// # Errors
    ///
    /// As for [`GeneratePatchesRequest::templates`].
    pub fn templates(&self) -> Result<Vec<Template>, TemplateError> {
        Template::each_of(&self.items, &self.variables)
    }
}

impl GeneratePatchesResponse {
    /// A JSON patch for each template that has changed, with just the changes.
    pub fn from_edits<'a>(templates: impl IntoIterator<Item = &'a Template>) -> Self {
        let changed = templates.into_iter().filter(|template| template.edited != template.sent);
        let items = changed.map(|template| GeneratePatchesResponseItem {
            uid: template.uid.clone(),
            patch_type: PatchType::JsonPatch,
            patch: Base64(json!(json_patch::diff(&template.sent, &template.edited)).to_string().into_bytes()),
        });
        Self { status: ResponseStatus::Success, items: items.collect(), ..Self::default() }
    }
}

impl Template {
    fn each_of(items: &[TemplateItem], variables: &[Variable]) -> Result<Vec<Self>, TemplateError> {
        let unreadable = |error: ReadError| TemplateError {
            subject: "a template or a variable cannot be read".into(),
            reason: error.message,
        };
        let of_cluster = Values::default().overridden(variables).map_err(unreadable)?;
        let template = |item: &TemplateItem| {
            let (sent, values): (Value, _) = (item.object.decode()?, of_cluster.clone().overridden(&item.variables)?);
            let (uid, holder) = (item.uid.clone(), item.holder_reference.clone());
            Ok(Self { uid, holder, edited: sent.clone(), sent, values })
        };
        items.iter().map(template).collect::<Result<_, _>>().map_err(unreadable)
    }

    /// What the template is used for. This tells apart the uses of one kind, such as the machines of the control plane
    /// and those of a MachineDeployment.
    pub fn holder(&self) -> &HolderReference {
        &self.holder
    }

    /// The variables as a struct with a field for each. An override for this use wins over the Cluster's value.
    ///
    /// # Errors
    ///
    /// A variable is missing, or does not fit its field.
    pub fn variables<V: DeserializeOwned>(&self) -> Result<V, TemplateError> {
        self.decode("the variables of ", &self.values.defined)
    }

    /// What the controller tells about the Cluster, and about the control plane or worker that uses the template.
    ///
    /// # Errors
    ///
    /// A field has the wrong type.
    pub fn builtins(&self) -> Result<Builtins, TemplateError> {
        self.decode("the builtin variables of ", &self.values.builtin)
    }

    /// Whether the template has the kind and the API version of `K`.
    pub fn is<K: Resource<DynamicType = ()>>(&self) -> bool {
        self.text("kind") == K::kind(&()) && self.text("apiVersion") == K::api_version(&())
    }

    /// The template with the edits so far, or `None` if it is of another kind.
    ///
    /// # Errors
    ///
    /// It does not fit the type, or it is of this kind at another API version. Passing over such a template would leave
    /// it unpatched without a word. To handle several versions, ask [`is`](Self::is) first.
    pub fn read<K: Resource<DynamicType = ()> + DeserializeOwned>(&self) -> Result<Option<K>, TemplateError> {
        let api_version = self.text("apiVersion");
        let group = api_version.rsplit_once('/').map_or("", |(group, _)| group);
        if self.is::<K>() {
            self.decode("", &self.edited).map(Some)
        } else if self.text("kind") == K::kind(&()) && group == K::group(&()) {
            Err(self.error("", format!("it is at {api_version}, and the handler reads {}", K::api_version(&()))))
        } else {
            Ok(None)
        }
    }

    /// Lets a function change the template if it is a `K`, and returns what the function does; otherwise `None`.
    ///
    /// Only what the function changes is patched. Fields that the type does not know stay, so a type needs only those
    /// that you use. Fields that the type merely writes, such as a zero for a missing number, are not added.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read), or the type cannot be written as JSON.
    pub fn edit<K, T>(&mut self, change: impl FnOnce(&mut K) -> T) -> Result<Option<T>, TemplateError>
    where
        K: Resource<DynamicType = ()> + Serialize + DeserializeOwned,
    {
        let Some(mut object) = self.read::<K>()? else { return Ok(None) };
        let write = |object: &K| serde_json::to_value(object).map_err(|_| self.error("", "its type cannot be written"));
        let before = write(&object)?;
        let result = change(&mut object);
        self.edited = typed_edit::apply::<K>(&self.edited, &before, &write(&object)?);
        Ok(Some(result))
    }

    /// The template with the edits so far, for a kind that has no Rust type.
    pub fn json(&self) -> &Value {
        &self.edited
    }

    /// Like [`json`](Self::json), for editing.
    pub fn json_mut(&mut self) -> &mut Value {
        &mut self.edited
    }

    fn text(&self, key: &str) -> &str {
        self.sent[key].as_str().unwrap_or_default()
    }

    fn decode<T: DeserializeOwned>(&self, part: &str, json: &impl Serialize) -> Result<T, TemplateError> {
        from_json(&json!(json).to_string()).map_err(|mut error| {
            // serde's other messages, such as that for an unknown variant, quote the value.
            if !["expected ", "missing field "].iter().any(|start| error.message.starts_with(start)) {
                error.message = "the handler's type does not accept this value".into();
            }
            self.error(part, error)
        })
    }

    fn error(&self, part: &str, reason: impl ToString) -> TemplateError {
        let HolderReference { kind, name, .. } = &self.holder;
        TemplateError {
            subject: format!("{part}the {} for {kind} {name}", self.text("kind")),
            reason: reason.to_string(),
        }
    }
}

/// Leaves out the template and the variables, which can hold secrets.
impl fmt::Debug for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Template");
        fields.field("kind", &self.text("kind")).field("holder", &self.holder).finish_non_exhaustive()
    }
}
